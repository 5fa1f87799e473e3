-- Moves that need no person: a bot's, and those that leave no choice.
local actions = require("runtime.actions")
local game = require("runtime.game")
local guard = require("runtime.guard")
local seats = require("runtime.seats")
local self_test = require("runtime.self_test")
local session = require("runtime.session")

local autoplay = {}

local PAUSE = 0.6 -- seconds before such a move, so that people can follow the game
local rules = game.rules

local job = nil -- { state, seat }: the move being worked out

local function random(count)
  return math.random(count)
end

local function is_paused()
  return not session.match or session.free or session.fault or session.request
end

local function due_seat(match)
  for seat, is_acting in ipairs(match:acting()) do
    if is_acting and (not seats.person(seat) or game.forced(match:position_for(seat, {}))) then
      return seat
    end
  end
  return nil
end

-- A function that does a little work on each call, until it returns the move.
local function thinker(state, seat)
  local move, legal = game.forced(state), rules.legal(state)
  if game.think and not move then
    return game.think(rules.view(state, seat), random, legal)
  end
  return function()
    return move or legal[random(#legal)]
  end
end

local function work(own, done)
  local match, moves, step = session.match, {}, nil
  local count = game.together(own.state)
  local function think()
    if job ~= own then
      return
    elseif is_paused() then
      job = nil
      return
    end
    local began = os.clock()
    step = step or thinker(match:position_for(own.seat, moves), own.seat)
    local move = step()
    self_test.note_frame(os.clock() - began)
    if move then
      moves[#moves + 1], step = move, nil
    end
    if #moves < (count or 1) then
      return guard.after_frames(1, think)
    end
    job = nil
    local intent = { seat = own.seat, seal = count and moves, move = moves[1] }
    assert(not actions.play(intent), "the bot chose a move that the rules refuse")
    return done()
  end
  think()
end

-- Starts on the next such move, unless that is under way. `done` is called once it is made.
function autoplay.consider(done)
  local seat = not is_paused() and due_seat(session.match)
  if not seat then
    job = nil
  elseif not job or job.state ~= session.match:state() or job.seat ~= seat then
    local own = { state = session.match:state(), seat = seat }
    local function start()
      if job == own and not is_paused() then
        work(own, done)
      end
    end
    job = own
    if session.test then
      self_test.check(start)
    else
      guard.after_seconds(PAUSE, start)
    end
  end
end

function autoplay.stop()
  job = nil
end

return autoplay
