-- Dealing to the people who are seated.
local hands = {}

local WARNING = { 1, 0.8, 0.3 }

function hands.warn(text)
  broadcastToAll(text, WARNING)
end

function hands.seated()
  local colours = {}
  for _, colour in ipairs(getSeatedPlayers()) do
    if Player[colour].getHandCount() > 0 then
      colours[#colours + 1] = colour
    end
  end
  return colours
end

-- Gives everyone `wanted` of the pile's `count` cards, or equal smaller hands.
function hands.deal(pile, count, wanted, name)
  local players = #hands.seated()
  if wanted == 0 then
    return
  elseif players == 0 then
    hands.warn("Nobody is seated. Choose a colour, then deal again.")
    return
  end
  local hand = math.min(wanted, math.floor(count / players))
  if hand < wanted then
    hands.warn(name .. ": only enough cards for " .. hand .. " each.")
  end
  if hand > 0 then
    pile.deal(hand)
  end
end

return hands
