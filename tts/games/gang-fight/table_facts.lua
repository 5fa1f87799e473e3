-- A state of the rules as plain data. It holds secrets: a fighter is public only if it `is_open`.
local PHASES = { place = "place", speed = "speed", fight = "pick", advance = "advance" }

return function(rules)
  local function fighters(state, zone)
    local list = {}
    for index, card in ipairs(rules.cards_in(state, zone)) do
      local fighter = { number = card, is_open = rules.value(state, "is_open", 0, card) }
      for _, column in ipairs({ "id", "name", "card", "hero", "attack", "defence" }) do
        fighter[column] = rules.cell(state, card, column)
      end
      list[index] = fighter
    end
    return list
  end

  local function side_of(state, seat)
    local side = { slots = {}, lost = fighters(state, "lost-" .. seat) }
    side.reinforcements = fighters(state, "reinforcements-" .. seat)
    for slot = 1, 6 do
      local zone = slot <= 3 and "front-" .. seat .. ":" .. slot or "support-" .. seat .. ":" .. slot - 3
      side.slots[slot] = fighters(state, zone)[1] or false
    end
    for _, name in ipairs({ "rolled", "speed", "tokens", "heroes", "most_losses", "attack", "defence" }) do
      side[name] = rules.get(state, name, seat)
    end
    side.falls = rules.value(state, "falls", 0, seat)
    return side
  end

  local known_state, known = nil, nil
  return function(state)
    if state ~= known_state then
      known_state, known = state, { sides = { side_of(state, 1), side_of(state, 2) } }
      for _, name in ipairs({ "round", "fatigue", "faster", "waiting", "column", "spending" }) do
        known[name] = rules.get(state, name)
      end
      known.phase = known.spending and "spend" or PHASES[(rules.moves(state)[1] or ""):match("^%a*")]
      known.choice = known.phase ~= "place" and known.phase ~= "speed" and rules.choice(state) or nil
    end
    return known
  end
end
