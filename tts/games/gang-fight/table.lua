-- The gang fight at the table. `layout` comes from pnp/games/gang_fight/table.py.
local SECRET_MOVES = { place = 6, speed = 1 } -- by their word, how many each player makes at once

return function(rules, layout, names)
  local facts = require("table_facts")(rules)
  local words = require("table_words")(rules, facts, names)
  local choices = require("table_choices")(rules, facts, layout, words)
  local game = {
    scene = require("table_scene")(rules, facts, layout, names, choices, words),
    status = words.status,
    turn = choices.turn,
    drop = choices.drop,
    options = {},
    house_rules = {},
  }

  for _, rule in ipairs(rules.outline.house_rules) do
    local name = rule.name:sub(1, 1):upper() .. rule.name:sub(2):gsub("%-", " ")
    game.house_rules[#game.house_rules + 1] = rule.on and name .. ": " .. rule.text or nil
  end

  local gangs = { { id = "", label = "Random" } }
  for _, gang in ipairs(layout.gangs) do
    local label = gang.name .. (gang.custom and " (custom)" or "")
    gangs[#gangs + 1] = { id = gang.id, label = label, tip = gang.style }
  end
  for seat = 1, 2 do
    game.options[seat] = { id = "gang-" .. seat, label = names[seat] .. "'s gang", values = gangs }
  end

  function game.record(chosen, random)
    return rules.new_record(random, { decks = { chosen["gang-1"] or "", chosen["gang-2"] or "" } })
  end

  function game.together(state)
    return rules.together(state) and SECRET_MOVES[rules.moves(state)[1]:match("^%a*")]
  end

  -- The end of the game shows the whole record.
  function game.reveals(before, after)
    return rules.reveals(before, after) or not rules.player(after)
  end

  return game
end
