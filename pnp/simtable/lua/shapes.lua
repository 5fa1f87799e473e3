-- What kind of thing an object is, and how much room it takes.

local vectors = require("vectors")
local world = require("world")

local or_else, abs = world.or_else, math.abs
local shapes = { CARD_THICKNESS = 0.01 }
local CARD_DEPTH, POKER_ASPECT, TILE_DEPTH, TOKEN_DEPTH = 3.06, 2.5 / 3.5, 2, 3.6
local FIGURINE_HEIGHT = 1.5
local FONT_SIZE_PER_UNIT, LETTER_WIDTH = 80, 0.55 -- of a 3D text
local NOTHING = {}

local TYPES = {
  Card = "Card",
  CardCustom = "Card",
  Deck = "Deck",
  DeckCustom = "Deck",
  Bag = "Bag",
  Custom_Model_Bag = "Bag",
  Infinite_Bag = "Infinite",
  Custom_Model_Infinite_Bag = "Infinite",
  Custom_Tile = "Tile",
  Custom_Token = "Tile",
  Custom_PDF = "Tile",
  Custom_Board = "Board",
  Custom_Dice = "Dice",
  PlayerPawn = "Figurine",
  Notecard = "Notecard",
  Counter = "Counter",
  ["3DText"] = "3D Text",
  HandTrigger = "Hand",
  ScriptingTrigger = "Scripting",
  FogOfWar = "Fog",
  FogOfWarTrigger = "FogOfWar",
  LayoutZone = "Layout",
  RandomizeTrigger = "Randomize",
}
local FAMILIES =
  { Die = "Dice", Block = "Block", Chip = "Chip", Checker = "Checker", Figurine = "Figurine" }
-- Width, height and depth at scale 1.
local SIZES = {
  Bag = { 3, 2.4, 3 },
  Infinite = { 3, 2.4, 3 },
  Custom_PDF = { 3.3, 0.1, 4.4 },
  PlayerPawn = { 0.9, 1.6, 0.9 },
  Counter = { 2.2, 0.2, 2.2 },
  Notecard = { 4.5, 0.1, 2.8 },
  Custom_Board = { 18, 0.6, 18 },
}

shapes.ZONES = world.set("Hand Scripting Fog FogOfWar Layout Randomize")
shapes.CONTAINERS = world.set("Deck Bag Infinite")
local STANDS = world.set("Bag Infinite Figurine") -- their position is their underside
shapes.CARDS = world.set("Card Deck")

-- The rotation about x and z at which a six-sided die shows each value.
local DIE_FACES = { { -90, 0 }, { 0, 0 }, { 0, -90 }, { 0, 90 }, { 0, -180 }, { 90, 0 } }

function shapes.type_of(kind)
  return TYPES[kind] or FAMILIES[string.match(kind, "^%u%l+") or ""] or "Generic"
end

-- The sheet that a card's data points to, and its key.
function shapes.sheet_of(data, holder)
  local key = string.format("%d", math.floor(or_else(data.CardID, 0) / 100))
  local own, shared =
    or_else(data.CustomDeck, NOTHING), or_else(holder and holder.CustomDeck, NOTHING)
  local sheet = own[key] or shared[key] or select(2, next(own))
  return or_else(sheet, NOTHING), key
end

local aspects = {}

local function aspect_of(link)
  if type(link) ~= "string" then return nil end
  if aspects[link] == nil then aspects[link] = world.aspect_of(link) or false end
  return aspects[link]
end

-- Width, height and depth at scale 1.
function shapes.size_of(piece)
  local data = piece.data
  if shapes.CARDS[piece.type] then
    local sheet = shapes.sheet_of(piece.contents and piece.contents[1] or data, data)
    local aspect = aspect_of(sheet.FaceURL)
    aspect = aspect
      and aspect * or_else(sheet.NumHeight, 1) / math.max(1, or_else(sheet.NumWidth, 1))
    return CARD_DEPTH * (aspect or POKER_ASPECT), shapes.CARD_THICKNESS, CARD_DEPTH
  end
  if piece.kind == "Custom_Tile" or piece.kind == "Custom_Token" then
    local image = or_else(data.CustomImage, NOTHING)
    local tile = or_else(image.CustomTile or image.CustomToken, NOTHING)
    local depth = piece.kind == "Custom_Tile" and TILE_DEPTH or TOKEN_DEPTH
    local aspect = tile.Stretch ~= false and aspect_of(image.ImageURL) or 1
    return depth * aspect, or_else(tile.Thickness, 0.1), depth
  end
  if piece.kind == "Figurine_Custom" then -- as deep as it is tall, since it is drawn lying down
    local aspect = aspect_of(or_else(data.CustomImage, NOTHING).ImageURL) or 0.7
    return FIGURINE_HEIGHT * aspect, FIGURINE_HEIGHT, FIGURINE_HEIGHT
  end
  if piece.text then
    local size = or_else(or_else(data.Text, NOTHING).fontSize, 64) / FONT_SIZE_PER_UNIT
    local _, letters = string.gsub(piece.text, "[^\128-\191]", "")
    return letters * size * LETTER_WIDTH, 0, size
  end
  local size = SIZES[piece.kind] or SIZES[piece.type]
  if size then return size[1], size[2], size[3] end
  return 1, 1, 1
end

function shapes.is_face_down(piece)
  return math.cos(math.rad(piece.rx)) * math.cos(math.rad(piece.rz)) < -0.5
end

-- The heights of a piece's underside and top, measured from its position.
function shapes.span(piece)
  local height = piece.height * piece.sy * (piece.type == "Deck" and #piece.contents or 1)
  if piece.kind == "Custom_Tile" and shapes.is_face_down(piece) then return -height, 0 end
  if piece.kind == "Custom_Tile" or STANDS[piece.type] then return 0, height end
  return -height / 2, height / 2
end

-- Whether a piece's outline, grown by `margin`, lies over a point of the table.
function shapes.covers(piece, x, z, margin)
  if piece.text then return false end -- words have no body
  local half_width, half_depth =
    piece.width * piece.sx / 2 + margin, piece.depth * piece.sz / 2 + margin
  local dx, dz, reach = x - piece.x, z - piece.z, half_width + half_depth
  if dx > reach or dx < -reach or dz > reach or dz < -reach then return false end
  local across, _, along = vectors.unrotate(dx, 0, dz, 0, piece.ry, 0)
  return abs(across) <= half_width and abs(along) <= half_depth
end

function shapes.to_world(piece, x, y, z)
  x, y, z = vectors.rotate(x * piece.sx, y * piece.sy, z * piece.sz, piece.rx, piece.ry, piece.rz)
  return piece.x + x, piece.y + y, piece.z + z
end

-- A piece's values, each with the rotation that shows it. Dice other than the six-sided one get
-- made-up rotations unless their data has some.
function shapes.rotation_values(data, sides)
  local values = {}
  for at, entry in ipairs(or_else(data.RotationValues, NOTHING)) do
    local rotation = vectors.new(or_else(or_else(entry, NOTHING).Rotation, NOTHING))
    values[at] = { value = tonumber(entry.Value) or tostring(entry.Value), rotation = rotation }
  end
  for value = 1, not values[1] and sides or 0 do
    local face = sides == 6 and DIE_FACES[value] or { 0, 360 * (value - 1) / sides }
    values[value] = { value = value, rotation = vectors.new(face[1], 0, face[2]) }
  end
  return values[1] and values
end

-- The value that a die shows at its rotation, and the number of that face; or a counter's number.
function shapes.value_of(piece)
  local best, number, highest = piece.number, nil, -2
  for at, face in ipairs(piece.faces or NOTHING) do
    local x, y, z = vectors.unrotate(0, 1, 0, face.rotation.x, face.rotation.y, face.rotation.z)
    local _, height = vectors.rotate(x, y, z, piece.rx, piece.ry, piece.rz)
    if height > highest then
      best, number, highest = face.value, at, height
    end
  end
  return best, number
end

return shapes
