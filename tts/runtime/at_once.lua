-- A step in which several seats make any number of moves at once. Each plays on in a position of
-- its own, and its moves wait in `match.drafts` until all have finished.
local copy = require("runtime.copy")
local game = require("runtime.game")

local rules = game.rules
local at_once = {}

function at_once.is_on(match)
  return not match.in_turn and game.actors(match:state()) ~= nil
end

-- The seat's own positions: before its drafted moves, and after each.
local function trail(match, seat)
  local kept, draft = match.trails[seat], match.drafts[seat]
  if not kept or kept.base ~= match:state() then
    kept = { base = match:state(), game.alone(match:state(), seat) }
    match.trails[seat] = kept
  end
  for number = #kept, #draft do
    kept[number + 1] = assert(rules.apply(kept[number], draft[number]))
  end
  return kept
end

function at_once.state_of(match, seat)
  return trail(match, seat)[#match.drafts[seat] + 1]
end

-- A move that an earlier seat has made illegal is asked for again, and the step ends in turn.
local function resolve(match)
  local drafts, made = match.drafts, {}
  match:forget_secrets()
  while not match:is_over() do
    local seat = rules.player(match:state())
    made[seat] = (made[seat] or 0) + 1
    local move = drafts[seat][made[seat]]
    if not move then
      return
    elseif not match:play(move) then
      match.in_turn = true
      return
    end
  end
end

function at_once.play(match, seat, move)
  local after, reason = rules.apply(at_once.state_of(match, seat), move)
  if not after then
    return nil, reason
  end
  local draft = copy(match.drafts[seat])
  draft[#draft + 1] = move
  match.trails[seat][#draft + 1], match.drafts[seat] = after, draft
  for _, is_acting in ipairs(match:acting()) do
    if is_acting then
      return true
    end
  end
  resolve(match)
  return true
end

function at_once.may_retract(match, seat)
  local count = #match.drafts[seat]
  return count > 0 and not game.reveals(trail(match, seat)[count], at_once.state_of(match, seat))
end

function at_once.retract(match, seat)
  if at_once.is_on(match) and at_once.may_retract(match, seat) then
    local draft = copy(match.drafts[seat])
    match.trails[seat][#draft + 1] = nil
    draft[#draft] = nil
    match.drafts[seat] = draft
  end
end

return at_once
