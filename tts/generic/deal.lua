-- The button of a table without areas: it gathers each dealt deck, shuffles it, and deals to
-- everyone seated. It keeps no state, so it needs neither onLoad nor onSave.

local decks = require("data") -- each with name, prefix (of its GMNotes), hand and home
local hands = require("generic.hands")

local PAUSE = 0.5
local busy = false

local function belongs(notes, deck)
  return string.sub(notes or "", 1, #deck.prefix) == deck.prefix
end

local function above(home, height)
  return { home.x, home.y + height, home.z }
end

-- The indexes of the deck's cards in a container, last first, and how many things it holds.
local function cards_in(container, deck)
  local contents = container.getObjects()
  local indexes = {}
  for place = #contents, 1, -1 do
    if belongs(contents[place].gm_notes, deck) then
      indexes[#indexes + 1] = contents[place].index
    end
  end
  return indexes, #contents
end

-- Takes the deck's cards out of bags, and out of piles that hold other cards too.
local function loosen(deck)
  for _, object in ipairs(getObjects()) do
    if object.type == "Deck" or object.type == "Bag" then
      local indexes, total = cards_in(object, deck)
      if object.type == "Bag" or #indexes < total then
        for count, index in ipairs(indexes) do
          object.takeObject({ index = index, position = above(deck.home, 2 + count * 0.05), smooth = false })
        end
      end
    end
  end
end

local function piles_of(deck)
  local piles = {}
  for _, object in ipairs(getObjects()) do
    if object.type == "Deck" then
      local indexes, total = cards_in(object, deck)
      if #indexes == total then
        table.insert(piles, 1, object)
      end
    elseif object.type == "Card" and belongs(object.getGMNotes(), deck) then
      piles[#piles + 1] = object
    end
  end
  return piles
end

local function gather(deck)
  local whole = nil
  for count, pile in ipairs(piles_of(deck)) do
    pile.setLock(false)
    pile.setRotation({ 0, deck.home.turn, deck.home.flip })
    pile.setPosition(above(deck.home, count * 0.05))
    whole = whole and whole.putObject(pile) or pile
  end
end

local function largest_pile(deck)
  local largest, most = nil, 0
  for _, pile in ipairs(piles_of(deck)) do
    local count = math.max(1, pile.getQuantity())
    if count > most then
      largest, most = pile, count
    end
  end
  return largest, most
end

local function shuffle(deck)
  local pile, count = largest_pile(deck)
  if count > 1 then
    pile.shuffle()
  end
end

local function deal(deck)
  local pile, count = largest_pile(deck)
  hands.deal(pile, count, deck.hand, deck.name)
end

function shuffleAndDeal(player)
  if busy or (player and player.color == "Grey") then
    return
  end
  busy = true
  local steps = { loosen, gather, shuffle, deal }
  for number, step in ipairs(steps) do
    Wait.time(function()
      busy = number < #steps
      for _, deck in ipairs(decks) do
        step(deck)
      end
    end, 0.1 + (number - 1) * PAUSE)
  end
end
