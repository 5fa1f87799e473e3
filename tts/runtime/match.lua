-- One game in progress: its set-up, its moves, and the positions that follow from them.
local at_once = require("runtime.at_once")
local copy = require("runtime.copy")
local game = require("runtime.game")
local lineup = require("runtime.lineup")

local rules = game.rules
local Match = {}
Match.__index = Match

Match.with_names = lineup.with_names

-- A match after `moves`; or nil and the reason.
function Match.replay(record, moves)
  local state, reason = rules.start(record)
  if not state then
    return nil, reason
  end
  local match = setmetatable({ record = record, states = { state }, moves = {}, log = {} }, Match)
  match:forget_secrets()
  for _, move in ipairs(moves) do
    local played, refusal = match:play(move)
    if not played then
      return nil, refusal
    end
  end
  return match
end

-- In a step that all make at once, each seat drafts its choice and then seals it as moves.
function Match:forget_secrets()
  self.drafts, self.sealed, self.trails, self.in_turn = {}, {}, {}, false
  for seat = 1, #lineup.colours do
    self.drafts[seat], self.sealed[seat] = {}, false
  end
end

function Match:state()
  return self.states[#self.states]
end

function Match:is_over()
  return rules.player(self:state()) == nil
end

-- Whether each seat has something to decide now.
function Match:acting()
  local state, acting = self:state(), {}
  local together = game.together(state)
  for seat = 1, #lineup.colours do
    if together then
      acting[seat] = not self.sealed[seat]
    else
      acting[seat] = rules.player(self:position_for(seat, {})) == seat
    end
  end
  return acting
end

function Match:play(move)
  local before = self:state()
  local after, reason = rules.apply(before, move)
  if not after then
    return nil, reason
  end
  local line = lineup.with_names(rules.describe(before, move)):gsub("\n", " ")
  self.in_turn = self.in_turn and game.actors(after) ~= nil
  self.states[#self.states + 1] = after
  self.moves[#self.moves + 1] = move
  self.log[#self.log + 1] = line
  return true
end

-- The position in which `seat` chooses after its own `moves`. In a step that all make at once,
-- the seats before it make arbitrary moves, so that nothing of their real choice shows.
function Match:position_for(seat, moves)
  if at_once.is_on(self) then
    return at_once.state_of(self, seat)
  end
  local state, reason = self:state(), nil
  for _ = 1, (game.together(state) or 0) * (seat - 1) do
    state = rules.apply(state, rules.legal(state)[1])
  end
  for _, move in ipairs(moves) do
    state, reason = rules.apply(state, move)
    if not state then
      return nil, reason
    end
  end
  return state
end

-- Fixes a seat's secret moves, and plays everyone's once the last is in.
function Match:seal(seat, moves)
  local state, reason = self:position_for(seat, moves)
  if not state then
    return nil, reason
  end
  self.sealed[seat] = moves
  for _, sealed in ipairs(self.sealed) do
    if not sealed then
      return true
    end
  end
  for _, sealed in ipairs(self.sealed) do
    for _, move in ipairs(sealed) do
      assert(self:play(move))
    end
  end
  self:forget_secrets()
  return true
end

-- How many moves remain once the last decision of one of `seats` is taken back; or nil and why not.
function Match:undo_point(seats)
  for number = #self.moves, 1, -1 do
    local before = self.states[number]
    local is_secret = game.together(before) or game.actors(before)
    if is_secret or game.reveals(before, self.states[number + 1]) then
      return nil, "Your last move cannot be taken back, as something hidden has been shown since."
    elseif seats[rules.player(before)] and not game.forced(before) then
      return number - 1
    end
  end
  return nil, "You have no move to take back."
end

function Match:undo_to(count)
  for number = #self.moves, count + 1, -1 do
    self.states[number + 1], self.moves[number], self.log[number] = nil, nil, nil
  end
  self:forget_secrets()
end

-- The record as anyone may read it now, or nil while it would give something away.
function Match:public_record()
  local setup = game.public_record(self.record, self:state())
  if not setup then
    return nil
  end
  local record = copy(setup)
  record.moves = self.moves
  return record
end

return Match
