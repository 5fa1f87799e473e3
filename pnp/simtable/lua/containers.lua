-- Decks and bags: taking, putting, dealing, and the fusing of cards that land on each other.

local motion = require("motion")
local pieces = require("pieces")
local scripts = require("scripts")
local shapes = require("shapes")
local vectors = require("vectors")
local world = require("world")
local zones = require("zones")

local switches = world.switches
local RANDOM_ORDER = 2
local containers = {}

-- A face-down deck has its first entry on top. A face-up deck, like a bag, has its last.
function containers.first_is_top(container)
  return container.type == "Deck" and shapes.is_face_down(container)
end

function containers.end_index(container, top)
  local order = container.type == "Bag" and world.or_else(container.data.Bag, {}).Order
  if order == RANDOM_ORDER then return world.roll(math.max(1, #container.contents)) end
  return containers.first_is_top(container) == top and 1 or #container.contents
end

local function spawn_from(container, data, on_spawned)
  data = pieces.standalone(data, container.data)
  local keeps_guid = not switches.taken_pieces_get_new_guids and container.type ~= "Infinite"
  local piece = motion.spawn(data, keeps_guid and data.GUID or nil, on_spawned)
  pieces.catch_up(container)
  piece.x, piece.y, piece.z, piece.locked = container.x, container.y, container.z, false
  if container.type == "Deck" then
    piece.rx, piece.ry, piece.rz = container.rx, container.ry, container.rz
    piece.sx, piece.sy, piece.sz = container.sx, container.sy, container.sz
  end
  return piece
end

-- Takes out an entry. `place(piece)` moves it before any script hears of it.
function containers.take(container, index, place, on_spawned)
  local contents = container.contents
  local data = container.type == "Infinite" and contents[1] or table.remove(contents, index)
  local piece = spawn_from(container, data, on_spawned)
  pieces.touch(container)
  place(piece)
  local vanishes = container.type == "Deck" and #contents <= 1
  if vanishes and contents[1] then
    container.remainder = spawn_from(container, table.remove(contents))
  end
  scripts.tell_all("onObjectLeaveContainer", container.handle, piece.handle)
  if vanishes then pieces.destroy(container) end
  return piece
end

function containers.accepts(container, piece)
  if container == piece or piece.is_zone then return false end
  if shapes.CARDS[container.type] then return shapes.CARDS[piece.type] or false end
  return container.contents ~= nil
end

local function absorb(container, piece, index)
  local data = pieces.data_of(piece)
  local incoming = container.type == "Deck" and data.ContainedObjects or { data }
  if container.type ~= "Infinite" or not container.contents[1] then
    for at, entry in ipairs(incoming) do
      table.insert(container.contents, index + at - 1, entry)
    end
  end
  pieces.touch(container)
  scripts.tell_all("onObjectEnterContainer", container.handle, piece.handle)
  pieces.destroy(piece, not switches.entering_fires_destroy)
  if piece.hand then zones.arrange(piece.hand) end
end

local function deck_from(card)
  local data = pieces.data_of(card)
  local deck = motion.spawn({
    Name = "Deck",
    Transform = data.Transform,
    SidewaysCard = data.SidewaysCard,
    ColorDiffuse = data.ColorDiffuse,
    Hands = false,
  })
  deck.width = card.width
  absorb(deck, card, 1)
  return deck
end

-- Puts a piece into a container, or makes a deck of two cards. Gives the container, or nil if a
-- script, when asked, refuses.
function containers.put(container, piece, ask, index)
  if
    ask and not scripts.allows("tryObjectEnterContainer", "tryObjectEnter", container, piece.handle)
  then
    return nil
  end
  if container.destroyed or piece.destroyed then return nil end
  local on_top = piece.y > container.y
  if container.type == "Card" and piece.type == "Deck" then
    container, piece, on_top = piece, container, not on_top
  end
  if container.type == "Card" then container = deck_from(container) end
  local count = #container.contents
  local at_front = container.type == "Deck" and containers.first_is_top(container) == on_top
  absorb(
    container,
    piece,
    index and math.max(1, math.min(index, count + 1)) or at_front and 1 or count + 1
  )
  return container
end

-- Gathers the cards and decks of a list into one deck.
function containers.group(list, ask)
  local pile = nil
  for _, piece in ipairs(list) do
    if shapes.CARDS[piece.type] and not piece.destroyed and piece ~= pile then
      pile = pile and (containers.put(pile, piece, ask) or pile) or piece
    end
  end
  return pile and pile.type == "Deck" and pile or nil
end

-- Shuffles a container or rolls a die.
function containers.randomize(piece)
  local contents = piece.contents
  if piece.faces then motion.turn(piece, piece.faces[world.roll(#piece.faces)].rotation) end
  for at = contents and #contents or 0, 2, -1 do
    local other = world.roll(at)
    contents[at], contents[other] = contents[other], contents[at]
  end
  pieces.touch(piece)
end

-- Sends the top piece of a container, or a lone piece, to a hand. Gives what is left to deal from.
function containers.deal(source, hand, from_bottom)
  local function to_hand(piece)
    local x, _, z = vectors.rotate(hand.sx * 0.49, 0, 0, 0, hand.ry, 0)
    motion.glide(piece, { x = hand.x + x, y = hand.y, z = hand.z + z })
    motion.turn(piece, { x = 0, y = hand.ry + 180, z = 0 }, true)
  end
  if not source.contents then return to_hand(source) end
  if not source.contents[1] then return nil end
  containers.take(source, containers.end_index(source, not from_bottom), to_hand)
  if source.destroyed then return source.remainder end
  return source
end

function motion.on_landing(piece, below)
  if not containers.accepts(below, piece) then return end
  if shapes.CARDS[below.type] then
    if below.locked and below.type == "Card" and not switches.locked_cards_fuse then return end
    local squarely = shapes.covers(below, piece.x, piece.z, -0.2)
      and shapes.is_face_down(piece) == shapes.is_face_down(below)
    if not squarely and not switches.any_touch_fuses then return end
  elseif not shapes.covers(below, piece.x, piece.z, 0) then
    return
  end
  containers.put(below, piece, true)
end

return containers
