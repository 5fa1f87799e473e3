-- While a sentence is done by hand, adds options that move any card and change any number.

local function text(label)
  return { kind = "text", value = label, label = label }
end

local function changes(value)
  if type(value) == "boolean" then
    return { { label = value and "no" or "yes", to = value and 0 or 1 } }
  end
  local list = {}
  for _, step in ipairs(type(value) == "number" and { -5, -1, 1, 5 } or {}) do
    list[#list + 1] = { label = value .. " to " .. (value + step), to = value + step }
  end
  return list
end

return function(kit, options, view, state)
  local places = kit.places.all(view.players)

  local function add(verb, subject, object, move)
    local label = kit.values.capital(verb) .. " " .. subject.label .. ", " .. object.label
    options[#options + 1] = { verb = verb, parts = { subject, object }, label = label, move = "by-hand " .. move }
  end

  local function add_card(place, index, entry, is_seen)
    local card = { kind = "card", zone = place.key, id = is_seen and entry.id or "top of " .. place.key }
    card.card, card.label = is_seen and entry.card or nil, is_seen and kit.values.card_name(entry) or "top card"
    card.label = card.label .. " (" .. place.label .. ")"
    local where = place.key .. " " .. index .. " "
    for _, target in ipairs(places) do
      if target ~= place then
        add("move", card, { kind = "zone", zone = target.key, label = target.label }, "move " .. where .. target.key)
      end
    end
    for _, mark in ipairs(is_seen and kit.values.listed("card") or {}) do
      local value = entry[mark.name] or mark.kind == "number" and kit.rules.get(state, mark.name, entry.number)
      for _, change in ipairs((mark.kind == "number" or mark.kind == "flag") and changes(value) or {}) do
        add("mark", card, text(mark.label .. " " .. change.label), "mark " .. where .. mark.name .. " " .. change.to)
      end
    end
  end

  for _, place in ipairs(places) do
    local entries, cards, is_listed = view.zones[place.key], kit.rules.cards_in(state, place.key), {}
    local insiders = table.concat(kit.sights.insiders(place.zone.sight, place.player, view.players), " ")
    local is_seen = place.zone.sight == "all" or (" " .. insiders .. " "):find(" " .. view.player .. " ", 1, true)
    for index = #entries, is_seen and 1 or math.max(#entries, 1), -1 do
      local entry = entries[index]
      if not is_listed[entry.id or ""] then
        is_listed[entry.id or ""] = true
        add_card(place, index, setmetatable({ number = cards[index] }, { __index = entry }), is_seen)
      end
    end
  end

  for _, described in ipairs(kit.outline.values) do
    local is_own = described.each == "player"
    local is_open = not described.computed and not described.die and (is_own or described.each == "")
    for player = 1, not is_open and 0 or is_own and view.players or 1 do
      local value = view.values[described.name]
      if is_own then
        value = value[player]
      end
      local subject = text((is_own and "player " .. player .. "'s " or "") .. described.label)
      local name = described.name .. (is_own and "-" .. player or "")
      for _, change in ipairs((described.kind == "number" or described.kind == "flag") and changes(value) or {}) do
        add("change", subject, text(change.label), "set " .. name .. " " .. change.to)
      end
    end
  end
end
