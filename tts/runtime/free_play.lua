-- The table with the rules off. Hidden cards stay hidden until their owner shows them.
local chat = require("runtime.chat")
local game = require("runtime.game")
local appearance = require("runtime.appearance")
local memos = require("runtime.memos")
local pieces = require("runtime.pieces")
local seats = require("runtime.seats")
local session = require("runtime.session")
local stock = require("runtime.stock")

local free_play = {}

local SHOW = { label = "Show to all", intent = {} }

-- Piles are shuffled afresh, so looking through one tells nothing of the game that is paused.
local function loose_scene()
  local scene = {}
  for _, piece in ipairs(game.scene(session.position())) do
    if not piece.plate then
      piece.free, piece.light = true, nil
      piece.label, piece.intent = piece.owner and SHOW.label, piece.owner and SHOW.intent
      for count = piece.keys and #piece.keys or 0, 2, -1 do
        local other = math.random(count)
        piece.keys[count], piece.keys[other] = piece.keys[other], piece.keys[count]
      end
      scene[#scene + 1] = piece
    end
  end
  return scene
end

-- Needs nothing but the marks on the objects, so it works after a load and after any error.
local function release()
  local released = 0
  for _, object in ipairs(getObjects()) do
    if not object.isDestroyed() and not object.spawning and memos.read(object) then
      local _, owner = memos.read(object)
      if object.type == "Block" and object.getGMNotes() == "" then
        object.destruct()
      else
        released = released + 1
        object.setLock(false)
        object.interactable = true
        object.clearButtons()
        object.highlightOff()
        if owner then
          local card = { key = object.getGMNotes(), down = object.is_face_down, free = true }
          card.label, card.intent = SHOW.label, SHOW.intent
          appearance.add_buttons(object, card)
        end
      end
    end
  end
  return released
end

function free_play.begin()
  session.free, session.request, session.selected = true, nil, {}
  if not game.scene then
    return
  end
  stock.keep(true)
  local laid = session.match
    and pcall(function()
      pieces.inspect()
      pieces.lay(loose_scene(), false)
    end)
  if not laid then
    pieces.forget()
    if release() == 0 then
      stock.lay_out_copies()
    end
  end
end

-- After a load or an error, with the pieces wherever the players have put them.
function free_play.resume()
  if game.scene then
    stock.keep(true)
    release()
  end
end

function free_play.show(object, colour)
  local id, owner = memos.read(object)
  if owner and seats.present(owner) == colour then
    appearance.uncover(object, id)
    object.clearButtons()
    if object.is_face_down then
      local turn = object.getRotation()
      object.setRotation({ 0, turn.y, 0 })
    end
  else
    chat.warn(colour, "Only its owner can show that card.")
  end
end

return free_play
