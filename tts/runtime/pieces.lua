-- The one routine that makes the table match a scene. It may run at any time, any number of times.
local guard = require("runtime.guard")
local appearance = require("runtime.appearance")
local memos = require("runtime.memos")
local seats = require("runtime.seats")
local stock = require("runtime.stock")

local pieces = {}

local NEAR, LOOSE_HEIGHT = 0.1, 0.4 -- an unlocked card may settle lower than it was put

-- By id, each piece on the table: { object, piece, make, ready, worn, spot, moving, loose, lost }.
local entries = {}

local function is_gone(object)
  return object == nil or object.isDestroyed()
end

local function spot_of(piece)
  local parts = { piece.x, piece.z, piece.turn or 180, piece.size or 1, piece.lift or 0 }
  return table.concat(parts, " ") .. (piece.down and " down " or " up ") .. (piece.value or "")
end

local function is_loose(piece)
  return piece.free or piece.mover ~= nil and seats.person(piece.mover) ~= nil
end

local function land(entry)
  local object, piece = entry.object, entry.piece
  object.setPosition(appearance.position(piece))
  object.setRotation(appearance.rotation(piece, object))
  entry.moving, entry.loose = nil, is_loose(piece)
  object.setLock(not entry.loose)
end

-- A piece travels locked, so that it can neither hit nor join another.
local function travel(entry)
  local object, piece = entry.object, entry.piece
  object.setLock(true)
  object.setScale(appearance.scale(piece))
  if piece.free or piece.plate or entry.instant then
    entry.instant = false
    return land(entry)
  end
  object.setPositionSmooth(appearance.position(piece), false, true)
  object.setRotationSmooth(appearance.rotation(piece, object), false, true)
  local journey = {}
  entry.moving = journey
  local function is_over()
    return entry.moving ~= journey or is_gone(object) or not object.isSmoothMoving()
  end
  guard.after_seconds(0.2, function()
    guard.when(is_over, function()
      if entry.moving == journey and not is_gone(object) then
        land(entry)
      end
    end)
  end)
end

local function update(entry)
  local piece = entry.piece
  appearance.dress(entry.object, piece, entry.worn)
  local spot = spot_of(piece)
  if spot ~= entry.spot then
    entry.spot = spot
    travel(entry)
  elseif not entry.moving and entry.loose ~= is_loose(piece) then
    land(entry)
  end
  if piece.free and not piece.owner then
    entry.object.use_hands = entry.object.type == "Card" or entry.object.type == "Deck"
  end
end

local function spawn(piece, animated)
  local from = animated and piece.from or nil
  local entry = { piece = piece, make = appearance.make(piece), worn = {}, instant = not from }
  entries[piece.id] = entry
  local function arrive(object)
    if is_gone(object) then
      return
    elseif entries[piece.id] ~= entry then
      object.destruct()
    elseif not entry.ready then
      entry.object, entry.ready = object, true
      update(entry)
    end
  end
  local state = appearance.state(piece, from)
  entry.object = spawnObjectData({ data = state, callback_function = guard.wrap(arrive) })
  if piece.owner then
    appearance.hide(entry.object, piece.owner, piece.only)
  elseif piece.keys and piece.down and not piece.free and not piece.open then
    entry.object.interactable = false
  end
end

-- An object that is still spawning is destroyed when it arrives.
local function discard(id)
  local entry = entries[id]
  entries[id] = nil
  entry.moving = nil
  if entry.ready and not is_gone(entry.object) then
    entry.object.destruct()
  end
end

-- A card that all have seen must not become a secret one, or they could follow it.
local function can_become(entry, piece)
  local was = entry.piece
  return entry.make == appearance.make(piece) and (not piece.owner or piece.owner == was.owner)
end

-- A new scene cannot move a piece out of someone's hand, so it gets a new one.
local function is_wrongly_held(entry, piece)
  local holder = entry.object.held_by_color
  local may_hold = piece.mover and seats.person(piece.mover) == holder
  return holder ~= nil and not (may_hold and spot_of(piece) == entry.spot)
end

function pieces.lay(scene, animated)
  local wanted = {}
  for _, piece in ipairs(scene) do
    wanted[piece.id] = true
    local entry = entries[piece.id]
    if entry and (entry.lost or not can_become(entry, piece)) then
      discard(piece.id)
    elseif entry and entry.loose and is_wrongly_held(entry, piece) then
      discard(piece.id)
    end
    if not entries[piece.id] then
      spawn(piece, animated and not entry)
    else
      -- Its place in a sorted hand would say something about the cards beside it.
      if entry.ready and entry.spot and entry.piece.only and not piece.only and piece.from then
        entry.object.setPosition({ piece.from.x, appearance.position(piece).y, piece.from.z })
        entry.spot = nil
      end
      entry.piece = piece
      if entry.ready then
        update(entry)
      end
    end
  end
  local unwanted = {}
  for id in pairs(entries) do
    unwanted[#unwanted + 1] = not wanted[id] and id or nil
  end
  for _, id in ipairs(unwanted) do
    discard(id)
  end
end

local function entry_of(object)
  local id = memos.read(object)
  local entry = id and entries[id]
  return entry and entry.object == object and entry or nil
end

-- The piece of the scene that an object stands for.
function pieces.behind(object)
  local entry = entry_of(object)
  return entry and entry.piece
end

-- Whether the script itself has made this object. TTS may say so before it hands it over.
function pieces.is_own(object)
  local id = memos.read(object)
  local entry = id and entries[id]
  return entry ~= nil and (entry.object == nil or entry.object == object)
end

local function angle_between(a, b)
  return math.abs((a - b + 540) % 360 - 180)
end

-- What is wrong with the way that an object lies, if anything.
function pieces.flaw(object, piece)
  local place, wanted = object.getPosition(), appearance.position(piece)
  local height = is_loose(piece) and LOOSE_HEIGHT or NEAR
  if math.abs(place.x - wanted.x) + math.abs(place.z - wanted.z) > NEAR then
    return "is out of place"
  elseif math.abs(place.y - wanted.y) > height then
    return "is at the wrong height"
  elseif object.getLock() == is_loose(piece) then
    return is_loose(piece) and "is locked" or "is not locked"
  elseif math.abs(object.getScale().x - appearance.scale(piece).x) > 0.01 then
    return "has the wrong size"
  elseif piece.value then
    return tonumber(object.getRotationValue()) ~= piece.value and "shows the wrong number" or nil
  end
  local turn, wanted_turn = object.getRotation(), appearance.rotation(piece)
  if angle_between(turn.z, wanted_turn.z) > 20 then
    return "is the wrong way up"
  end
  return angle_between(turn.y, wanted_turn.y) > 5 and "is turned" or nil
end

local function inspect(entry)
  local object, piece = entry.object, entry.piece
  if is_gone(object) then
    entry.lost = true
  elseif not entry.ready then
    entry.ready = not object.spawning -- in case its callback never came
  elseif piece.keys and #piece.keys > 1 and object.getQuantity() ~= #piece.keys then
    entry.lost = true
  elseif object.held_by_color then
    entry.lost = is_wrongly_held(entry, piece)
  elseif not entry.moving and not piece.plate and pieces.flaw(object, piece) then
    entry.spot = nil
  end
end

-- The game's objects that the scene has no place for: copies, fused decks, leftovers of a load.
local function find_strays()
  local strays = {}
  for _, object in ipairs(getObjects()) do
    if not is_gone(object) and not object.spawning and not entry_of(object) then
      strays[#strays + 1] = stock.knows(object) and object or nil
    end
  end
  return strays
end

-- Looks at the real objects, so that the next `lay` puts right whatever has happened to them.
function pieces.inspect()
  for _, entry in pairs(entries) do
    inspect(entry)
  end
  for _, object in ipairs(find_strays()) do
    object.destruct()
  end
end

function pieces.note_loss(object)
  local entry = entry_of(object)
  if entry then
    entry.lost = true
  end
  return entry ~= nil
end

-- The next `lay` sends it to its place, wherever that is by then.
function pieces.note_drop(object)
  local entry = entry_of(object)
  if entry then
    entry.spot, entry.loose = nil, false
  end
end

-- After this every piece is a stray, and the next `lay` starts afresh.
function pieces.forget()
  for _, entry in pairs(entries) do
    entry.moving = nil
  end
  entries = {}
end

function pieces.are_still()
  for _, entry in pairs(entries) do
    if entry.lost or entry.moving or not entry.ready or not entry.spot then
      return false
    end
  end
  return true
end

return pieces
