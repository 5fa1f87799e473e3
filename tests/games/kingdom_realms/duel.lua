-- The bot against a random player. DUEL(games, seed) gives the bot's wins, and the most steps
-- that one move took.

local data = require("data")
local rules = require("rules")(data)
THINK = require("bot")(rules, data)

function DUEL(games, seed)
  local function random(most)
    seed = seed * 16807 % 2147483647
    return seed % most + 1
  end
  local wins, longest = 0, 0
  for game = 1, games do
    local seat, state = game % 2 + 1, rules.start(rules.new_record(random))
    while rules.player(state) do
      local move = nil
      if rules.player(state) == seat then
        local step, steps = THINK(rules.view(state, seat), random), 0
        while not move do
          move, steps = step(), steps + 1
        end
        longest = math.max(longest, steps)
      else
        local legal = rules.legal(state)
        move = legal[random(#legal)]
      end
      state = assert(rules.apply(state, move))
    end
    if rules.result(state).winner == seat then wins = wins + 1 end
  end
  return wins, longest
end
