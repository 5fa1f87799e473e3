-- The functions that TTS calls by name.
local actions = require("runtime.actions")
local chat = require("runtime.chat")
local director = require("runtime.director")
local free_play = require("runtime.free_play")
local game = require("runtime.game")
local guard = require("runtime.guard")
local appearance = require("runtime.appearance")
local memos = require("runtime.memos")
local pieces = require("runtime.pieces")
local screen = require("runtime.screen")
local seats = require("runtime.seats")
local session = require("runtime.session")
local stock = require("runtime.stock")

local WATCH_EVERY = 2 -- seconds between looks for mishaps that send no event

local is_loaded = false

local function act(player, intent)
  actions.perform(player, intent)
  director.refresh()
end

local function is_enforcing()
  return session.match and not session.free and not session.fault
end

-- TTS keeps no hiding in a save, nor in a copy.
local function hide_if_secret(object)
  local _, owner, only = memos.read(object)
  if owner then
    appearance.hide(object, owner, only)
  end
end

local function hide_secrets()
  for _, object in ipairs(getObjects()) do
    if not object.isDestroyed() then
      hide_if_secret(object)
    end
  end
end

function onLoad(saved)
  is_loaded = true
  hide_secrets()
  Wait.time(guard.wrap(director.repair), WATCH_EVERY, -1)
  stock.find()
  local trouble = session.restore(saved)
  if trouble then
    guard.pause(trouble .. " Trying again gives it up, and opens the set-up panel.")
  elseif session.free then
    hide_secrets()
    free_play.resume()
  end
  director.refresh()
end

function onSave()
  return session.encode()
end

function onScreenClick(player, _, id)
  local intent = screen.intent(id)
  if intent and intent.page_of then
    screen.turn_page(intent.page_of)
    director.refresh()
  elseif intent then
    act(player, intent)
  end
end

-- These two buttons must work even if the screen was never filled in.
function onFaultClick(player, _, id)
  director.start_afresh()
  act(player, { command = id == "fault-free-play" and "free_play" or "retry" })
end

function onPieceClick(object, colour)
  local piece = pieces.behind(object)
  if session.free then
    free_play.show(object, colour)
  elseif piece and piece.intent then
    act({ color = colour }, piece.intent)
  end
end

local function is_mover(piece, colour)
  return piece.mover and seats.present(piece.mover) == colour
end

function onObjectPickUp(colour, object)
  local piece = is_enforcing() and pieces.behind(object)
  if piece and is_mover(piece, colour) then
    act({ color = colour }, { seat = piece.mover, select = piece.pick or piece.id })
  elseif piece then
    director.repair_soon()
  end
end

function onObjectDrop(colour, object)
  local piece = is_enforcing() and not object.isDestroyed() and pieces.behind(object)
  if piece then
    local place = object.getPosition()
    local intent = is_mover(piece, colour)
      and game.drop(session.position(), piece, place.x, place.z)
    pieces.note_drop(object)
    if intent then
      actions.perform({ color = colour }, intent)
    end
    director.refresh()
  end
end

local function objection(player, action, object)
  local _, owner = memos.read(object)
  if owner and seats.present(owner) ~= player.color then
    return "That card is hidden from you."
  end
  local piece = is_enforcing() and pieces.behind(object)
  if not piece or action == Player.Action.Select then
    return nil
  elseif action == Player.Action.PickUp and is_mover(piece, player.color) then
    return nil
  elseif next(seats.played_by(player.color)) == nil then
    return "Only the players can move the pieces."
  elseif piece.mover and not is_mover(piece, player.color) then
    return "It is " .. seats.title(piece.mover) .. "'s move."
  end
  return "The rules do not allow that now. Free play turns them off."
end

function onPlayerAction(player, action, targets)
  for _, object in ipairs(targets) do
    local reason = objection(player, action, object)
    if reason then
      chat.warn(player.color, reason)
      return false
    end
  end
  return true
end

local function is_protected(object)
  local _, owner = memos.read(object)
  return owner ~= nil or is_enforcing() and pieces.behind(object) ~= nil
end

function tryObjectEnterContainer(container, object)
  return not is_protected(object) and not is_protected(container)
end

-- Here true cancels: a typed number would draw the card, or turn a die.
function onObjectNumberTyped(object)
  return is_protected(object)
end

function onObjectSpawn(object)
  if not object.isDestroyed() and not pieces.is_own(object) then
    hide_if_secret(object)
    director.repair_soon()
  end
end

function onObjectDestroy(object)
  if pieces.note_loss(object) or stock.holds(object) then
    director.repair_soon()
  end
end

local function follow_seats()
  hide_secrets()
  director.refresh()
end

function onPlayerChangeColor(colour)
  seats.welcome(colour)
  follow_seats()
  guard.after_frames(10, follow_seats) -- someone who leaves may still count as seated
end

local HANDLERS = {
  "onLoad",
  "onSave",
  "onScreenClick",
  "onFaultClick",
  "onPieceClick",
  "onObjectPickUp",
  "onObjectDrop",
  "onPlayerAction",
  "tryObjectEnterContainer",
  "onObjectNumberTyped",
  "onObjectSpawn",
  "onObjectDestroy",
  "onPlayerChangeColor",
}

-- TTS may send events while it is still loading, when the script knows nothing of the table.
for _, name in ipairs(HANDLERS) do
  local handle = guard.wrap(_G[name])
  _G[name] = function(first, second, third)
    if is_loaded or name == "onLoad" then
      return handle(first, second, third)
    end
    return nil
  end
end
