-- The game's numbers, flags and displays in words.
local lineup = require("runtime.lineup")

return function(kit)
  local values, names = {}, {}
  for _, card in ipairs(kit.outline.cards) do
    names[card.id] = card.name
  end

  function values.capital(text)
    return text:sub(1, 1):upper() .. text:sub(2)
  end

  function values.card_name(entry)
    return kit.layout.names[entry.card] or entry.id
  end

  local function in_words(value, kind, count)
    if type(value) == "table" then
      local parts = {}
      for index, item in ipairs(value) do
        parts[index] = in_words(item, kind, count)
      end
      return #parts > 0 and table.concat(parts, ", ") or "-"
    elseif type(value) == "boolean" then
      return value and "yes" or "no"
    elseif value == "" or kind == "player" and value == 0 then
      return "-"
    elseif kind == "player" then
      return kit.names[value] or value
    elseif kind == "zone" then
      local place = kit.places.all(count)[value]
      return place and place.label or value
    end
    return kind == "card" and names[value] or tostring(value)
  end

  -- `owner` is a player or a slot, or nil for a shared value.
  function values.text(view, described, owner)
    local value = view.values[described.name]
    if owner then
      value = value[owner]
    end
    return lineup.with_names(in_words(value, described.kind, view.players))
  end

  -- Those that the table lists, for `each` of "", "player", "slot" or "card".
  function values.listed(each)
    local list = {}
    for _, described in ipairs(kit.outline.values) do
      list[#list + 1] = described.listed and described.each == each and described or nil
    end
    return list
  end

  function values.line(view, described, owner)
    return values.capital(described.label) .. ": " .. values.text(view, described, owner)
  end

  -- A card's marks, but for those that show in the way it lies.
  function values.marks(entry, count)
    local lines = {}
    for _, described in ipairs(values.listed("card")) do
      local value = entry[described.name]
      if value ~= nil and described.name ~= "face_down" and described.name ~= "turned" then
        local text = value == true and "" or " " .. in_words(value, described.kind, count)
        lines[#lines + 1] = lineup.with_names(values.capital(described.label) .. text)
      end
    end
    return lines
  end

  return values
end
