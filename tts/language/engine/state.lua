-- The entries of a state. pnp/rules/language/engine/state.py describes them, and each module of
-- this folder does what the Python module of its name does.
local at = {
  ROWS = 1, GAME = 2, SETUP = 3, EVERYONE = 4, PLAYERS = 5, MOVER = 6, FRAME = 7, OFFERS = 8,
  LOG = 9, RANDOM = 10, USED = 11, POOLS = 12, TOGETHER = 13, ACTORS = 14, ENDING = 15, DETAIL = 16,
  STEPS = 17, DEPTH = 18, SPY = 19, BY_HAND = 20, RECORD = 21, WRITTEN = 22,
  WHERE = 23, KNOWN = 24, POOL = 25, SHOWN = 26, SIDE = 27, MARKS = 28,
  ALL = 2047, ID = 1, NAME = 2, KEY = 3, DECK = 4, LABEL = 5,
}

local NOTHING = {}

function at.copy(s)
  local twin = { table.unpack(s) }
  twin[0] = NOTHING
  return twin
end

function at.fault(s, line, message)
  error(s[at.GAME].data.file .. ", line " .. line .. ": " .. message, 0)
end

-- Ends a move or a set-up that the rules do not allow. `at.attempt` turns it into a reason.
function at.refuse(reason)
  at.refusal = reason
  error("refused: " .. reason, 0)
end

function at.attempt(action, first, second)
  at.refusal = nil
  local ok, answer = pcall(action, first, second)
  if ok then return answer end
  local reason = at.refusal
  at.refusal = nil
  if not reason then error(answer, 0) end
  return nil, reason
end

function at.call(s, routine, ...)
  s[at.STEPS], s[at.DEPTH] = 0, 0
  return s[at.GAME].functions[routine](s, ...)
end

function at.resume(s, frame)
  local blocks = s[at.GAME].blocks
  s[at.STEPS], s[at.DEPTH] = 0, 0
  while frame do
    frame = blocks[frame[1]](s, frame)
  end
  return s
end

-- The kind of a list's items, or nil for another kind.
function at.item_of(kind)
  return kind:sub(1, 8) == "list of " and kind:sub(9) or nil
end

return at
