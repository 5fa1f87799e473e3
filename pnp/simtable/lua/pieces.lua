-- The objects on the table: making them from save data, saving them and destroying them.
--
-- Save data is never changed in place, so containers and rewind points can share it.

local api = require("api")
local clock = require("clock")
local report = require("report")
local scripts = require("scripts")
local shapes = require("shapes")
local world = require("world")

local or_else = world.or_else
local Object = api.class("Object")
local MAX_PIECES, LARGE_KEY = 5000, 100000
local NOTHING = {}
local pieces = { all = {}, zones = {}, by_guid = {}, dying = {}, changed = {} }
local last_id = 0

-- A piece's field, its key in a save, and its default.
local SAVED = {
  { "name", "Nickname", "" },
  { "description", "Description", "" },
  { "notes", "GMNotes", "" },
  { "locked", "Locked", false },
  { "tooltip", "Tooltip", true },
  { "use_snap_points", "Snap", true },
  { "use_grid", "Grid", true },
  { "auto_raise", "Autoraise", true },
  { "sticky", "Sticky", true },
  { "drag_selectable", "DragSelectable", true },
  { "ignore_fog_of_war", "IgnoreFoW", false },
  { "measure_movement", "MeasureMovement", false },
  { "grid_projection", "GridProjection", false },
  { "script_state", "LuaScriptState", "" },
  { "script_code", "LuaScript", "" },
}

-- Notes a change, for the next save and for whoever is watching.
local function touch(piece)
  piece.saved = nil
  if piece.is_changed then return end
  piece.is_changed = true
  pieces.changed[#pieces.changed + 1] = piece
end
pieces.touch = touch

function pieces.new_guid()
  while true do
    local guid = string.format("%06x", world.roll(2 ^ 24) - 1)
    if not pieces.by_guid[guid] then return guid end
  end
end

local function entries(list, kind)
  local kept = {}
  for _, entry in ipairs(or_else(list, NOTHING)) do
    if type(entry) == kind then kept[#kept + 1] = entry end
  end
  return kept
end
pieces.entries = entries

local function read_transform(piece, transform)
  piece.x, piece.y, piece.z =
    or_else(transform.posX, 0), or_else(transform.posY, 1), or_else(transform.posZ, 0)
  piece.rx, piece.ry, piece.rz =
    or_else(transform.rotX, 0), or_else(transform.rotY, 0), or_else(transform.rotZ, 0)
  piece.sx, piece.sy = or_else(transform.scaleX, 1), or_else(transform.scaleY, 1)
  piece.sz = or_else(transform.scaleZ, 1)
end

local function check_sheet_keys(data)
  for key in next, or_else(data.CustomDeck, NOTHING) do
    if (tonumber(key) or 0) > LARGE_KEY then
      report.trap("a sheet's key is above 100,000, which stalls TTS at every rewind point")
    end
  end
end

-- Puts an object on the table. It keeps `guid` unless that is missing or taken.
function pieces.create(data, guid)
  if #pieces.all >= MAX_PIECES then
    report.refuse("there are more than " .. MAX_PIECES .. " objects on the table")
  end
  if type(guid) ~= "string" or guid == "" or pieces.by_guid[guid] then guid = pieces.new_guid() end
  last_id = last_id + 1
  check_sheet_keys(data)
  local kind = or_else(data.Name, "")
  local piece = {
    id = last_id,
    is_object = true,
    data = data,
    guid = guid,
    kind = kind,
    type = shapes.type_of(kind),
    interactable = true,
    tags = entries(data.Tags, "string"),
    tint = or_else(data.ColorDiffuse, NOTHING),
    buttons = NOTHING,
    hiders = NOTHING,
    invisible_hiders = NOTHING,
    menu = NOTHING,
    inside = NOTHING,
  }
  for _, field in ipairs(SAVED) do
    piece[field[1]] = or_else(data[field[2]], field[3])
  end
  local is_card = shapes.CARDS[piece.type] or false
  piece.use_hands = or_else(data.Hands, piece.type == "Card")
  piece.hide_when_face_down = or_else(data.HideWhenFaceDown, is_card)
  piece.memo = type(data.Memo) == "string" and data.Memo or nil
  piece.label = kind .. " " .. (piece.notes ~= "" and piece.notes or guid)
  read_transform(piece, or_else(data.Transform, NOTHING))
  if shapes.CONTAINERS[piece.type] then piece.contents = entries(data.ContainedObjects, "table") end
  if piece.type == "Dice" or data.RotationValues then
    piece.faces = shapes.rotation_values(
      data,
      piece.type == "Dice" and (tonumber(string.match(kind, "%d%d?")) or 6)
    )
  end
  if kind == "Counter" then piece.number = or_else(or_else(data.Counter, NOTHING).value, 0) end
  if kind == "3DText" then piece.text = or_else(or_else(data.Text, NOTHING).Text, "") end
  piece.width, piece.height, piece.depth = shapes.size_of(piece)
  piece.handle = Object:handle(piece)
  pieces.all[#pieces.all + 1], pieces.by_guid[guid] = piece, piece
  if shapes.ZONES[piece.type] then
    piece.is_zone, piece.owner = true, type(data.FogColor) == "string" and data.FogColor or nil
    pieces.zones[#pieces.zones + 1] = piece
  end
  touch(piece)
  return piece
end

-- Brings a piece in the middle of a smooth move to where it is in this frame.
function pieces.catch_up(piece)
  local move = piece.move
  if not move or move.frame == clock.frame then return end
  local share = (clock.frame - move.frame) / (move.arrival - move.frame)
  piece.x = piece.x + (move.x - piece.x) * share
  piece.y = piece.y + (move.y - piece.y) * share
  piece.z = piece.z + (move.z - piece.z) * share
  move.frame = clock.frame
  touch(piece)
end

-- What a script's onSave gives, or the state that it was loaded with.
function pieces.script_state(owner)
  if not scripts.handler(owner.script, "onSave") then return owner.script_state end
  local state = scripts.tell(owner.script, "onSave")
  if state ~= nil and type(state) ~= "string" then
    report.fault("onSave must return a string, not a " .. type(state), owner.script.name)
  end
  return world.valid_text(or_else(state, ""))
end

local function add_deck_keys(data)
  data.DeckIDs, data.CustomDeck = {}, {}
  for at, card in ipairs(data.ContainedObjects) do
    local sheet, key = shapes.sheet_of(card)
    data.DeckIDs[at] = or_else(card.CardID, 0)
    if next(sheet) then data.CustomDeck[key] = sheet end
  end
end

-- A card's data with its own sheet, which it may have left to its deck.
function pieces.standalone(card, deck_data)
  if card.CustomDeck or not card.CardID then return card end
  local sheet, key = shapes.sheet_of(card, deck_data)
  card = world.copy(card)
  card.CustomDeck = next(sheet) and { [key] = sheet } or nil
  return card
end

-- The piece as a save has it.
function pieces.data_of(piece)
  pieces.catch_up(piece)
  if piece.saved and not piece.script then return piece.saved end
  local data = world.copy(piece.data)
  for _, field in ipairs(SAVED) do
    data[field[2]] = piece[field[1]]
  end
  data.GUID, data.Memo, data.Tags = piece.guid, piece.memo, piece.tags[1] and piece.tags
  data.Hands, data.HideWhenFaceDown = piece.use_hands, piece.hide_when_face_down
  data.ColorDiffuse, data.LuaScriptState = piece.tint, pieces.script_state(piece)
  data.Transform = {
    posX = piece.x,
    posY = piece.y,
    posZ = piece.z,
    rotX = piece.rx,
    rotY = piece.ry,
    rotZ = piece.rz,
    scaleX = piece.sx,
    scaleY = piece.sy,
    scaleZ = piece.sz,
  }
  if piece.number then data.Counter = { value = piece.number } end
  if piece.contents then
    data.ContainedObjects = {}
    for at, inner in ipairs(piece.contents) do
      data.ContainedObjects[at] = pieces.standalone(inner, piece.data)
    end
    if piece.type == "Deck" then add_deck_keys(data) end
  end
  piece.saved = data
  return data
end

local function forget_dying()
  for _, piece in ipairs(pieces.dying) do
    piece.gone = true
  end
  pieces.dying = {}
end

-- Takes a piece off the table. Its handle works until the running script returns to TTS.
function pieces.destroy(piece, silently)
  if piece.destroyed then return end
  piece.destroyed = true
  if not silently then scripts.announce("Destroy", piece) end
  clock.cancel(piece.move and piece.move.task)
  clock.cancel(piece.turn and piece.turn.task)
  clock.cancel(piece.fall)
  piece.move, piece.turn, piece.fall, piece.held_by = nil, nil, nil, nil
  if piece.script then scripts.stop(piece.script) end
  table.remove(pieces.all, world.position_in(pieces.all, piece))
  if piece.is_zone then table.remove(pieces.zones, world.position_in(pieces.zones, piece)) end
  pieces.by_guid[piece.guid] = nil
  touch(piece)
  if report.running then
    if not pieces.dying[1] then table.insert(scripts.after_call, forget_dying) end
    pieces.dying[#pieces.dying + 1] = piece
  else
    piece.gone = true
  end
end

function pieces.clear()
  for _, piece in ipairs(pieces.all) do
    piece.destroyed = true
    touch(piece)
  end
  pieces.all, pieces.zones, pieces.by_guid, pieces.dying = {}, {}, {}, {}
end

function pieces.has_tag(piece, tag)
  for _, own in ipairs(piece.tags) do
    if string.lower(own) == string.lower(tag) then return true end
  end
  return false
end

function pieces.has_any_tag(piece, tags)
  for _, tag in ipairs(tags) do
    if pieces.has_tag(piece, tag) then return true end
  end
  return false
end

function pieces.handles(list)
  local handles = {}
  for at = 1, #list do
    handles[at] = list[at].handle
  end
  return handles
end

return pieces
