-- One game of the table's bot as `player` (0 for every seat) against random players.
local data = require("data")
local rules = require("rules")(data)
local think = require("bot")(rules, data)

function PLAY(record, player, seed)
  local function random(count)
    seed = seed * 16807 % 2147483647
    return math.floor(seed / 7) % count + 1
  end
  local state, moves = assert(rules.start(record)), {}
  while rules.player(state) do
    local legal, mover = rules.legal(state), rules.player(state)
    local move = legal[random(#legal)]
    if #legal > 1 and (player == 0 or player == mover) then
      local step = think(rules.view(state, mover), random, legal)
      repeat
        move = step()
      until move
    end
    state, moves[#moves + 1] = assert(rules.apply(state, move)), move
  end
  return moves
end
