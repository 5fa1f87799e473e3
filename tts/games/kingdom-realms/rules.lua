-- The rules of game.rules, with the `standing` and `evaluate` of pnp/games/kingdom_realms/rules.py.
local HAND_SWING = 3

local function chance(lead)
  return 1 / (1 + math.exp(-2 * lead))
end

local function at_least(needed, chances)
  local reached = { [0] = 1 }
  for _, each in ipairs(chances) do
    for count = needed, 1, -1 do
      local before = reached[count] or 0
      reached[count] = before + ((reached[count - 1] or 0) - before) * each
    end
  end
  return reached[needed]
end

return function(data)
  local rules = require("language.rules")(data)
  local value, lanes = rules.value, {}
  while rules.zone("lanes:" .. #lanes + 1) do lanes[#lanes + 1] = rules.zone("lanes:" .. #lanes + 1) end
  rules.lanes = lanes

  function rules.standing(state)
    local now = {
      lanes = {}, won = value(state, "lanes_won"), hands = value(state, "hand_totals"),
      winner = value(state, "victor"), decided_by = value(state, "decided_by"),
    }
    for number, lane in ipairs(lanes) do
      now.lanes[number] = {
        scores = { value(state, "score", 0, lane, 1), value(state, "score", 0, lane, 2) },
        bonus = { value(state, "muster", 0, lane, 1), value(state, "muster", 0, lane, 2) },
        leader = value(state, "holder", 0, lane),
      }
    end
    return now
  end

  function rules.evaluate(state, player)
    local winners = rules.winners(state)
    if winners then return #winners ~= 1 and 0 or winners[1] == player and 1 or -1 end
    local doubt, wins, losses = math.sqrt(math.max(0, value(state, "turns_left")) + 0.1), {}, {}
    for number, lane in ipairs(lanes) do
      local leads = value(state, "leads", 0, lane)
      wins[number], losses[number] = chance(leads[1] / 100 / doubt), chance(leads[2] / 100 / doubt)
    end
    local needed, hands = value(state, "lanes_to_win"), value(state, "hand_totals")
    local win, loss = at_least(needed, wins), at_least(needed, losses)
    local on_hands = 2 * chance((hands[1] - hands[2]) / (HAND_SWING * doubt)) - 1
    return (win - loss + (1 - win - loss) * on_hands) * (player == 1 and 1 or -1)
  end

  return rules
end
