-- What a person may do, and what comes of it. An intent is plain data: one of
--   { seat, move }    { seat, select }    { seat, draft }    { seat, seal }    { seat, unseal }
--   { seat, retract }    { refusal }    { command, ... }
local Match = require("runtime.match")
local at_once = require("runtime.at_once")
local chat = require("runtime.chat")
local free_play = require("runtime.free_play")
local game = require("runtime.game")
local guard = require("runtime.guard")
local lineup = require("runtime.lineup")
local seats = require("runtime.seats")
local session = require("runtime.session")
local setup = require("runtime.setup")
local stock = require("runtime.stock")

local actions = {}
local commands = {} -- each takes (colour, intent), and returns why it is refused, if it is

local function random(count)
  return math.random(count)
end

-- Tells each person what only they may read about the positions from number `first` on.
local function whisper(first)
  local states = session.match.states
  for number = first, game.whispers and #states or 0 do
    for seat = 1, #lineup.colours do
      local colour = seats.present(seat)
      for _, line in ipairs(colour and game.whispers(states[number], seat) or {}) do
        chat.tell(colour, lineup.with_names(line))
      end
    end
  end
end

local function leave_match()
  session.match, session.players, session.test, session.insiders = nil, nil, nil, {}
  session.request, session.selected, session.picking = nil, {}, nil
end

-- `casting()` gives who plays each seat, once the chairs are theirs.
local function begin(chairs, casting)
  local chosen, before = setup.chosen(), session.match and { table.unpack(lineup.chairs) } or nil
  local record, reason = game.record(chosen, random, #chairs)
  local match = nil
  lineup.set(chairs)
  if record then
    match, reason = Match.replay(record, {})
  end
  if not match then
    lineup.set(before)
    return reason
  end
  local players = casting()
  leave_match()
  stock.reread()
  session.match, session.players = match, players
  whisper(1)
  return nil
end

function commands.start(colour)
  if session.match then
    return "A game has already begun."
  end
  local wishes = setup.wishes()
  return begin(setup.chairs(), function()
    return seats.assign(colour, wishes)
  end)
end

function commands.rematch()
  if not session.match or not session.match:is_over() then
    return "The game is not over yet."
  end
  return begin({ table.unpack(lineup.chairs) }, function()
    return session.players
  end)
end

-- Abandons any game. Returns why the test cannot begin, if it cannot.
function actions.start_self_test()
  local refusal = begin(setup.chairs(), function()
    local bots = {}
    for seat = 1, #lineup.colours do
      bots[seat] = "bot"
    end
    return bots
  end)
  session.test = not refusal and { checked = 0, faults = {}, slowest = 0 } or nil
  return refusal
end

function commands.self_test()
  return session.match and "The self-test starts from the set-up panel." or actions.start_self_test()
end

function commands.pick_row(_, intent)
  session.picking = intent.row
end

function commands.set_row(_, intent)
  setup.set(intent.row, intent.value)
  session.picking = nil
end

local function grant(request)
  session.request, session.selected = nil, {}
  if request.kind == "undo" then
    session.match:undo_to(request.count)
    chat.announce(request.by .. " takes back a move.")
  else
    leave_match()
    lineup.set(nil)
  end
end

local function ask(request)
  if #request.waiting == 0 then
    grant(request)
  else
    session.request = request
  end
end

function commands.undo(colour)
  if not session.match or session.request then
    return session.request and "A question is waiting for its answer." or "No game has begun."
  end
  local count, reason = session.match:undo_point(seats.played_by(colour))
  if not count then
    return reason
  end
  return ask({ kind = "undo", by = colour, count = count, waiting = seats.opponents(colour) })
end

-- Those who are still at the table must agree to abandon a game.
function commands.new_game(colour)
  local waiting = {}
  if session.match and not session.match:is_over() then
    for _, other in ipairs(seats.opponents(colour)) do
      waiting[#waiting + 1] = seats.is_taken(other) and other or nil
    end
  end
  return ask({ kind = "new game", by = colour, waiting = waiting })
end

function commands.answer(colour, intent)
  local request, others = session.request, {}
  if not request then
    return nil
  end
  for _, other in ipairs(request.waiting) do
    others[#others + 1] = other ~= colour and other or nil
  end
  local was_asked = #others < #request.waiting
  if was_asked and intent.agrees then
    request.waiting = others
    ask(request)
  elseif not intent.agrees and (was_asked or colour == request.by) then
    session.request = nil
    chat.announce(was_asked and colour .. " says no." or colour .. " withdraws the request.")
  end
  return nil
end

function commands.free_play(colour)
  guard.resume()
  if session.free then
    free_play.resume()
  else
    chat.announce(colour .. " turns the rules off. Move anything as you like.")
    free_play.begin()
  end
end

function commands.enforce(colour)
  if session.free then
    chat.announce(colour .. " turns the rules on, and the last legal position returns.")
    session.free = false
  end
end

function commands.retry()
  guard.resume()
end

local function run_command(player, intent)
  local is_always_open = intent.command == "free_play" or intent.command == "retry"
  if not seats.may_run(player) then
    return "Only the players can do that. Take a seat: " .. table.concat(lineup.colours, " or ") .. "."
  elseif session.fault and not is_always_open then
    return "The script has paused. Choose free play, or try again."
  elseif session.free and not is_always_open and intent.command ~= "enforce" then
    return "Turn the rules on first."
  end
  return commands[intent.command](player.color, intent)
end

-- Makes a seat's move, for a person or a bot. Returns why it is refused, if it is.
function actions.play(intent)
  local match, seat, reason = session.match, intent.seat, nil
  local known = #match.states
  if intent.unseal then
    match.sealed[seat] = false
    return nil
  elseif intent.retract then
    session.selected[seat] = nil
    return at_once.retract(match, seat)
  elseif not match:acting()[seat] then
    return match:is_over() and "The game is over." or "It is not your turn."
  elseif intent.select ~= nil then
    session.selected[seat] = intent.select or nil
    return nil
  elseif intent.draft then
    match.drafts[seat] = intent.draft
  elseif intent.seal then
    reason = select(2, match:seal(seat, intent.seal))
  elseif at_once.is_on(match) then
    reason = select(2, at_once.play(match, seat, intent.move))
  else
    reason = select(2, match:play(intent.move))
  end
  if not reason then
    session.request, session.selected[seat] = nil, nil
    whisper(known + 1)
  end
  return reason and lineup.with_names(reason)
end

local function refusal_of(player, intent)
  if intent.command then
    return run_command(player, intent)
  elseif intent.refusal then
    return intent.refusal
  elseif not session.match or session.free or session.fault then
    return nil
  elseif seats.present(intent.seat) ~= player.color then
    return "That move is " .. seats.title(intent.seat) .. "'s to make."
  end
  return actions.play(intent)
end

function actions.perform(player, intent)
  local refusal = refusal_of(player, intent)
  if refusal then
    chat.warn(player.color, refusal)
  end
end

return actions
