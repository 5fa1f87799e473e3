-- How one piece of a scene becomes a TTS object: its data, its place and its buttons.
local chat = require("runtime.chat")
local copy = require("runtime.copy")
local data = require("data")
local memos = require("runtime.memos")
local seats = require("runtime.seats")
local stock = require("runtime.stock")

local appearance = {}

local PLATE = { scale = 1, turn = 0, lift = 0.04, thickness = 0.06 }
local DIE = { scale = 1, turn = 0, lift = 0, rise = 0.5, is_solid = true }
local CARD_THICKNESS = 0.01
local PER_UNIT = 500 -- a button's size for one table unit, by modders' experience
local LETTER_WIDTH, LINE_HEIGHT = 0.56, 1.25 -- as shares of the type size
local BUTTON = { width = 1.7, depth = 0.62, colour = "#f2c14e", ink = "#1b1f2a", type = 0.36 }

local function rgb(hex)
  local function part(at)
    return tonumber(hex:sub(at, at + 1), 16) / 255
  end
  return { r = part(2), g = part(4), b = part(6) }
end

local function kind_of(piece)
  if piece.plate then
    return PLATE
  end
  return data.decks[(piece.key or piece.keys[1]):match("^[^/]*")] or DIE
end

-- Pieces of one make can be turned into each other; any other change needs a new object.
function appearance.make(piece)
  if piece.plate then
    return piece.width .. " by " .. piece.depth .. (piece.owner and " secret" or "")
  end
  return piece.key or table.concat(piece.keys, " ")
end

function appearance.position(piece)
  local kind = kind_of(piece)
  local lift = kind.lift + (kind.rise or 0) * (kind.is_solid and piece.size or 1)
  local pile = piece.keys and #piece.keys * CARD_THICKNESS / 2 or 0
  return { x = piece.x, y = data.ground + lift + pile + (piece.lift or 0), z = piece.z }
end

function appearance.rotation(piece, object)
  if piece.value and object then
    for _, side in ipairs(object.getRotationValues()) do
      if tonumber(side.value) == piece.value then
        return side.rotation
      end
    end
  end
  return {
    x = 0,
    y = ((piece.turn or 180) + kind_of(piece).turn) % 360,
    z = piece.down and not kind_of(piece).is_solid and 180 or 0,
  }
end

function appearance.scale(piece)
  if piece.plate then
    return { x = piece.width, y = PLATE.thickness, z = piece.depth }
  end
  local kind = kind_of(piece)
  local scale = kind.scale * (piece.size or 1)
  return { x = scale, y = kind.is_solid and scale or 1, z = scale }
end

-- The data to spawn a piece from. A secret one is born face down and nameless.
function appearance.state(piece, from)
  local state = nil
  if piece.plate then
    state = { Name = "BlockSquare", ColorDiffuse = rgb(piece.colour), Tooltip = false }
  elseif piece.keys and #piece.keys > 1 then
    state = stock.deck(piece.keys)
    state.GMNotes, state.Nickname = "deck:" .. piece.keys[1]:match("^[^/]*"), piece.name
  else
    state = stock.piece(piece.key or piece.keys[1])
  end
  local place, turn, scale = appearance.position(piece), appearance.rotation(piece), appearance.scale(piece)
  state.Transform = {
    posX = from and from.x or place.x,
    posY = place.y + (from and 0.5 or 0),
    posZ = from and from.z or place.z,
    rotX = 0,
    rotY = turn.y,
    rotZ = (piece.owner or from and from.down) and not kind_of(piece).is_solid and 180 or turn.z,
    scaleX = scale.x,
    scaleY = scale.y,
    scaleZ = scale.z,
  }
  state.Memo, state.Locked = memos.piece(piece.id, piece.owner, piece.only), true
  state.Hands, state.Sticky, state.Snap, state.Grid = false, false, false, false
  state.HideWhenFaceDown = piece.owner ~= nil or piece.keys ~= nil and #piece.keys == 1
  if piece.owner then
    state.Nickname, state.Description = "", ""
  end
  return state
end

local function fitted_type(label, width, depth, largest)
  local lines, longest = 0, 1
  for line in label:gmatch("[^\n]+") do
    lines, longest = lines + 1, math.max(longest, #line)
  end
  local tallest = 0.9 * depth / (math.max(lines, 1) * LINE_HEIGHT)
  return math.min(largest, tallest, 0.9 * width / (longest * LETTER_WIDTH))
end

-- A plate's button lies at its centre, so nothing depends on how TTS measures buttons.
function appearance.button(piece)
  local style, scale = piece.plate and piece or BUTTON, appearance.scale(piece)
  local is_sideways = kind_of(piece).turn ~= 0
  local size = piece.intent and PER_UNIT or 0
  local type_size = fitted_type(piece.label, style.width, style.depth, style.type or 0.6)
  return {
    click_function = "onPieceClick",
    function_owner = Global,
    label = chat.plain(piece.label),
    tooltip = chat.plain(piece.tip or ""),
    position = piece.plate and { 0, 0.9, 0 }
      or { 0, piece.down and -0.25 or 0.25, is_sideways and 0 or 1.3 },
    rotation = { 0, is_sideways and 90 or 0, piece.down and 180 or 0 },
    scale = { 1 / scale.x, 1, 1 / scale.z },
    width = math.floor(style.width * size),
    height = math.floor(style.depth * size),
    font_size = math.floor(type_size * PER_UNIT),
    color = rgb(style.colour),
    font_color = rgb(style.ink or "#f4efe4"),
  }
end

-- A piece that players may turn over has its button on both sides.
function appearance.add_buttons(object, piece)
  object.createButton(appearance.button(piece))
  if piece.free then
    local other_side = copy(piece)
    other_side.down = not piece.down
    object.createButton(appearance.button(other_side))
  end
end

function appearance.hide(object, owner, only)
  local strangers = seats.strangers_to(only or { owner })
  object.setHiddenFrom(strangers)
  if only then
    object.setInvisibleTo(strangers)
  end
end

local function blind_to(piece)
  return piece.only and seats.strangers_to(piece.only)
    or { piece.unseen_by and seats.present(piece.unseen_by) or nil }
end

local function button_summary(piece)
  if not piece.label then
    return ""
  end
  local parts =
    { piece.label, piece.tip or "", piece.colour or "", piece.ink or "", piece.size or 1 }
  return table.concat(parts, "|") .. tostring(piece.intent ~= nil) .. tostring(piece.free or piece.down)
end

-- Each trait is a value that says how a piece should look, and a way to make it so.
local TRAITS = {
  {
    value = function(piece)
      local seen_by = piece.owner and (piece.only or { piece.owner })
      return seen_by and table.concat(seats.strangers_to(seen_by), " ") .. tostring(not piece.only) or false
    end,
    wear = function(object, piece, worn)
      if piece.owner then
        object.memo = memos.piece(piece.id, piece.owner, piece.only)
        appearance.hide(object, piece.owner, piece.only)
      elseif worn then
        appearance.uncover(object, piece.id)
      end
    end,
  },
  {
    value = function(piece)
      local blind = (piece.only or piece.unseen_by) and blind_to(piece)
      return blind and blind[1] and table.concat(blind, " ") or false
    end,
    wear = function(object, piece)
      object.setInvisibleTo(blind_to(piece))
    end,
  },
  {
    value = function(piece)
      return piece.light or false
    end,
    wear = function(object, piece)
      if piece.light then
        object.highlightOn(rgb(piece.light))
      else
        object.highlightOff()
      end
    end,
  },
  {
    value = function(piece)
      return piece.colour or false
    end,
    wear = function(object, piece)
      object.setColorTint(rgb(piece.colour))
    end,
  },
  {
    value = function(piece)
      return piece.label and button_summary(piece) or false
    end,
    wear = function(object, piece)
      object.clearButtons()
      if piece.label then
        appearance.add_buttons(object, piece)
      end
    end,
  },
  {
    -- Piles are out of reach, as nothing else stops a search. A secret card never is, or its
    -- owner could not enlarge it.
    value = function(piece)
      local is_secret_card = piece.owner and piece.key
      local is_reachable = piece.free or piece.mover or piece.open or is_secret_card
      return not is_reachable and (piece.plate or piece.keys or piece.fixed) and true or false
    end,
    wear = function(object, _, _, fixed)
      object.interactable = not fixed
    end,
  },
}

-- Makes a secret card an ordinary one.
function appearance.uncover(object, id)
  local pattern = stock.piece(object.getGMNotes())
  if select(3, memos.read(object)) then
    object.setInvisibleTo({})
  end
  object.memo = memos.piece(id)
  object.setName(pattern.Nickname or "")
  object.setDescription(pattern.Description or "")
  object.setHiddenFrom({})
end

-- Changes only what differs from `worn`, which it brings up to date.
function appearance.dress(object, piece, worn)
  for index, trait in ipairs(TRAITS) do
    local value = trait.value(piece)
    if value ~= (worn[index] or false) then
      trait.wear(object, piece, worn[index], value)
      worn[index] = value
    end
  end
end

return appearance
