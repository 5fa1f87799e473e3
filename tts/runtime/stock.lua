-- The save's own piles are the stock: out of the players' reach, and copied to make every piece in
-- play. So a lost card can always be made again, with whatever links TTS has given its pictures.
local data = require("data")
local memos = require("runtime.memos")
local patterns = require("runtime.patterns")
local seats = require("runtime.seats")

local stock = {}

local PARKED = 5 -- how far below its place the stock waits during a game
local RULEBOOK = "rulebook"

local kept = {} -- { object, state, board } for each pile, and for the rulebook
local known = {} -- by GMNotes, the pattern of each piece

local function secure(pile, parked)
  local object = pile.object
  object.memo = memos.STOCK
  object.interactable = false
  object.setLock(true)
  parked = parked and not pile.board
  local place = object.getPosition()
  if parked ~= (place.y < 0) then
    object.setPosition({ place.x, place.y + (parked and -PARKED or PARKED), place.z })
  end
  object.setInvisibleTo(parked and seats.EVERYONE or {})
  pile.parked = parked
end

-- The size of a tile is not documented, so a board is measured once its picture has loaded.
local function fit(pile)
  local object = pile.object
  if not object.loading_custom then
    local ratio = pile.board.depth / math.max(object.getBoundsNormalized().size.z, 0.01)
    if math.abs(ratio - 1) > 0.03 and ratio > 0.25 and ratio < 4 then
      local scale = object.getScale()
      object.setScale({ scale.x * ratio, scale.y, scale.z * ratio })
    end
    pile.fitted = true
  end
end

local function read(pile)
  pile.state = pile.object.getData()
  if not pile.is_rulebook then
    patterns.learn(known, pile.state)
  end
end

-- Finds the stock after a load. In a save that has never been played, nothing is marked yet.
function stock.find()
  local marked, unmarked = {}, {}
  for _, object in ipairs(getObjects()) do
    local notes = object.getGMNotes()
    local pile = { object = object, board = data.boards[notes], is_rulebook = notes == RULEBOOK }
    if pile.is_rulebook then
      kept[#kept + 1] = pile
    elseif object.memo == memos.STOCK then
      marked[#marked + 1] = pile
    elseif data.stock[notes] and not memos.read(object) then
      unmarked[#unmarked + 1] = pile
    end
  end
  for _, pile in ipairs(#marked > 0 and marked or unmarked) do
    pile.object.memo = memos.STOCK
    kept[#kept + 1] = pile
  end
  for _, pile in ipairs(kept) do
    read(pile)
  end
end

local function is_gone(pile)
  return pile.object == nil or pile.object.isDestroyed()
end

-- An upload may have changed the links since the load.
function stock.reread()
  for _, pile in ipairs(kept) do
    if not is_gone(pile) and not pile.object.spawning then
      read(pile)
    end
  end
end

function stock.holds(object)
  for _, pile in ipairs(kept) do
    if pile.object == object then
      return true
    end
  end
  return false
end

-- When TTS reloads an object it makes a new one, which is better than our copy of the old.
local function replace(pile)
  pile.parked = nil
  for _, object in ipairs(getObjects()) do
    if not object.isDestroyed() and not stock.holds(object) then
      local is_stock = pile.is_rulebook or object.memo == memos.STOCK
      if is_stock and object.getGMNotes() == pile.state.GMNotes then
        pile.object = object
        return
      end
    end
  end
  pile.object = spawnObjectData({ data = patterns.twin_of(pile.state) })
end

-- Parks the stock or shows it, and replaces whatever of it has been destroyed.
function stock.keep(parked)
  for _, pile in ipairs(kept) do
    if is_gone(pile) then
      replace(pile)
    elseif not pile.is_rulebook and not pile.object.spawning then
      if pile.parked ~= (parked and not pile.board) then
        secure(pile, parked)
      end
      if pile.board and not pile.fitted then
        fit(pile)
      end
    end
  end
end

-- Whether an object is one of the pieces in play, or a deck of nothing else.
function stock.knows(object)
  if object.memo == memos.STOCK then
    return false
  elseif object.type ~= "Deck" then
    local notes = object.getGMNotes()
    return known[notes] ~= nil or data.stock[notes] ~= nil or memos.read(object) ~= nil
  end
  for _, card in ipairs(object.getObjects()) do
    if not known[card.gm_notes] then
      return false
    end
  end
  return true
end

function stock.piece(key)
  assert(known[key], "a piece is missing from the mod's own piles; load the mod afresh")
  return patterns.twin_of(known[key])
end

function stock.deck(keys)
  local cards = {}
  for index, key in ipairs(keys) do
    cards[index] = stock.piece(key)
  end
  return patterns.deck_of(cards)
end

-- Loose copies of the piles, for free play with no game begun.
function stock.lay_out_copies()
  for _, pile in ipairs(kept) do
    if not pile.board and not pile.is_rulebook then
      local state, place = patterns.twin_of(pile.state), pile.state.Transform
      state.Memo, state.Locked = memos.piece("pile"), false
      local height = place.posY < 0 and place.posY + PARKED or place.posY
      spawnObjectData({ data = state, position = { place.posX, height, place.posZ } })
    end
  end
end

return stock
