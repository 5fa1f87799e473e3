-- The choices before a game: house rules, settings and the decks that players bring.

local function capital(text)
  return text:sub(1, 1):upper() .. text:sub(2)
end

local function rule_option(rule)
  local values = {
    { id = false, label = "Off", tip = rule.text },
    { id = true, label = "On", tip = rule.text },
  }
  local label = capital((rule.name:gsub("%-", " ")))
  return { id = "rule " .. rule.name, label = label, values = values, default = rule.on }
end

local function setting_option(setting)
  local values = {}
  for index, value in ipairs(setting.values) do
    values[index] = { id = value, label = capital(tostring(value)) }
  end
  local label = capital(setting.label)
  return { id = "setting " .. setting.name, label = label, values = values, default = setting.value }
end

local function deck_option(bring, seat)
  local values = { { id = "", label = "Random" } }
  for _, deck in ipairs(bring.decks) do
    values[#values + 1] = { id = deck.id, label = deck.name }
  end
  return { id = "deck " .. seat, label = "Player " .. seat .. "'s deck", values = values, seat = seat }
end

return function(kit)
  local outline, options = kit.outline, {}
  local game = { players = outline.players, options = options, house_rules = false }
  for seat = 1, outline.bring and outline.players[2] or 0 do
    options[#options + 1] = deck_option(outline.bring, seat)
  end
  for _, setting in ipairs(outline.settings) do
    options[#options + 1] = not setting.fixed and setting_option(setting) or nil
  end
  for _, rule in ipairs(outline.house_rules) do
    options[#options + 1] = rule_option(rule)
  end

  function game.record(chosen, random, count)
    local wishes = { players = count, options = {}, settings = {}, decks = {} }
    for _, rule in ipairs(outline.house_rules) do
      wishes.options[#wishes.options + 1] = chosen["rule " .. rule.name] and rule.name or nil
    end
    for _, setting in ipairs(outline.settings) do
      wishes.settings[setting.name] = chosen["setting " .. setting.name]
    end
    for seat = 1, count do
      wishes.decks[seat] = chosen["deck " .. seat] or ""
    end
    return kit.rules.new_record(random, wishes)
  end

  return game
end
