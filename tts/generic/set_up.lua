-- The set-up button. It clears the game's pieces away and spawns them again where they start, all
-- in one frame, so that no save or rewind point can hold half a set-up. It keeps no state, so it
-- needs neither onLoad nor onSave.
local copy = require("runtime.copy")
local data = require("data")
local draw_all = require("generic.draws")
local hands = require("generic.hands")
local patterns = require("runtime.patterns")

local PAUSE = 1 -- seconds before the deal, and before the button works again
local CARD_THICKNESS, DROP = 0.01, 0.15

local known = {} -- by GMNotes, the pattern of each piece, with whatever links TTS has given it
local is_piece, is_own_bag = {}, {}
local busy = false

for _, piece in ipairs(data.pieces) do
  is_piece[piece.key] = true
end
for _, place in ipairs(data.places) do
  is_own_bag[place.notes] = true
end

local function may_hold_pieces(object)
  local notes = object.getGMNotes()
  return is_piece[notes] or is_own_bag[notes] or object.type == "Deck" or object.type == "Bag"
end

-- Each object that is or may hold a piece of the game, with its data.
local function look_round()
  local found = {}
  for _, object in ipairs(getObjects()) do
    if not object.isDestroyed() and may_hold_pieces(object) then
      found[#found + 1] = { object = object, state = object.getData() }
      patterns.learn(known, found[#found].state)
    end
  end
  return found
end

-- What remains of an object without the game's pieces and bags, and whether that is any less.
local function strangers_in(state)
  if is_piece[state.GMNotes or ""] then
    return {}, true
  elseif state.Name == "Infinite_Bag" and not is_own_bag[state.GMNotes or ""] then
    return { state }, false
  end
  local is_deck = state.DeckIDs ~= nil
  local is_own = not is_deck and is_own_bag[state.GMNotes or ""]
  local kept, is_changed = {}, is_own
  for _, inner in ipairs(patterns.contents_of(state)) do
    local remains, is_less = strangers_in(inner)
    is_changed = is_changed or is_less
    for _, each in ipairs(remains) do
      kept[#kept + 1] = each
    end
  end
  if not is_changed then
    return { state }, false
  elseif is_own or is_deck and #kept < 2 then
    return kept, true
  end
  local rest = is_deck and patterns.deck_of(kept) or copy(state)
  rest.ContainedObjects, rest.Transform = kept, state.Transform
  return { rest }, true
end

local function clear()
  for _, each in ipairs(look_round()) do
    local strangers, is_changed = strangers_in(each.state)
    if is_changed then
      local place = each.object.getPosition()
      each.object.destruct()
      for count, state in ipairs(strangers) do
        local aside = is_own_bag[each.state.GMNotes] and 3 or 0 -- clear of the new pile
        spawnObjectData({ data = state, position = { place.x, place.y + count, place.z - aside } })
      end
    end
  end
end

local function piece_at(place, key, count)
  local piece = patterns.twin_of(known[key])
  local at, deck = copy(piece.Transform), data.decks[key:match("^[^/]*")]
  at.posX, at.posZ = place.x, place.z
  at.posY = place.y + deck.lift + DROP + count * CARD_THICKNESS / 2
  at.rotX, at.rotZ = 0, place.down and not deck.is_solid and 180 or 0
  at.rotY = (place.turn + deck.turn) % 360
  piece.Transform, piece.Locked = at, false
  return piece
end

-- One piece lies alone. More make a deck or fill a bag.
local function state_of(place, keys)
  local pieces, top_is_first = {}, place.down and not place.bag
  for index, key in ipairs(keys) do
    pieces[top_is_first and index or #keys + 1 - index] = piece_at(place, key, #keys)
  end
  if #keys < 2 and not place.is_bag then
    return pieces[1]
  end
  local state = place.bag and copy(place.bag) or patterns.deck_of(pieces)
  state.Transform = state.Transform or pieces[1].Transform
  state.ContainedObjects = pieces[1] and pieces or nil
  state.Nickname, state.GMNotes = place.name, place.notes
  return state
end

local function fill()
  local is_seated, piles, is_short = {}, {}, false
  for _, colour in ipairs(hands.seated()) do
    is_seated[colour] = true
  end
  for number, drawn in ipairs(draw_all(is_seated)) do
    local place, keys = data.places[number], {}
    for _, key in ipairs(drawn) do
      keys[#keys + 1] = known[key] and key or nil
    end
    is_short = is_short or #keys < #drawn
    local state = state_of(place, keys)
    local object = state and spawnObjectData({ data = state })
    piles[#piles + 1] = place.hand and { object = object, count = #keys, place = place } or nil
  end
  if is_short then
    hands.warn("Some pieces have been deleted. Load the mod again to get them back.")
  end
  return piles
end

local function reset_counters()
  for _, object in ipairs(getObjects()) do
    local value = not object.isDestroyed() and data.counters[object.getGMNotes()]
    if value then
      object.setValue(value)
    end
  end
end

function shuffleAndDeal(player)
  if busy or (player and player.color == "Grey") then
    return
  end
  clear()
  local piles = fill()
  reset_counters()
  busy = true
  Wait.time(function()
    busy = false
    for _, pile in ipairs(piles) do
      local is_there = pile.object and not pile.object.isDestroyed()
      hands.deal(pile.object, is_there and pile.count or 0, pile.place.hand, pile.place.name)
    end
  end, PAUSE)
end

Wait.frames(look_round, 2) -- so that a piece can come back even if all its copies are deleted
