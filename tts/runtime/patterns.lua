-- A pattern is the save data of one piece, from which any number of copies can be spawned.
local copy = require("runtime.copy")

local patterns = {}

function patterns.twin_of(state)
  local twin = copy(state)
  twin.GUID = nil
  return twin
end

-- What a container holds. A card in a deck may lack its sheet, or number it differently: the deck
-- knows best.
function patterns.contents_of(state)
  local contents = {}
  for index, inner in ipairs(state.ContainedObjects or {}) do
    local pattern = copy(inner)
    if state.DeckIDs then
      pattern.CardID = state.DeckIDs[index]
      for key, sheet in pairs(state.CustomDeck or {}) do
        if tonumber(key) == math.floor(pattern.CardID / 100) then
          pattern.CustomDeck = { [key] = sheet }
        end
      end
    end
    contents[index] = pattern
  end
  return contents
end

-- Files a piece, or all that a container holds, in `known` by GMNotes.
function patterns.learn(known, state)
  if not state.ContainedObjects then
    known[state.GMNotes or ""] = state
  end
  for _, inner in ipairs(patterns.contents_of(state)) do
    patterns.learn(known, inner)
  end
end

function patterns.deck_of(cards)
  local deck = { Name = "Deck", DeckIDs = {}, CustomDeck = {}, ContainedObjects = cards }
  for index, card in ipairs(cards) do
    deck.DeckIDs[index] = card.CardID
    deck.SidewaysCard, deck.ColorDiffuse = card.SidewaysCard, card.ColorDiffuse
    for number, sheet in pairs(card.CustomDeck or {}) do
      deck.CustomDeck[number] = sheet
    end
  end
  return deck
end

return patterns
