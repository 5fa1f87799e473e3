-- In a hotseat game the players share one computer, and TTS gives the controls to the colour whose
-- turn it is. So TTS's turn follows the game's.
local seats = require("runtime.seats")
local session = require("runtime.session")

local hotseat = {}

local awaited_before = nil

-- The colours that the game is waiting for.
local function awaited()
  if session.request then
    return session.request.waiting
  end
  local colours = {}
  for seat, is_acting in ipairs(session.match and session.match:acting() or {}) do
    colours[#colours + 1] = is_acting and seats.present(seat) or nil
  end
  return colours
end

local function has(colours, wanted)
  for _, colour in ipairs(colours) do
    if colour == wanted then
      return true
    end
  end
  return false
end

-- The turn is handed over only when the game moves on, so players can still pass it by hand.
function hotseat.follow()
  if not seats.is_hotseat() then
    return
  end
  if not Turns.enable then
    Turns.enable = true
  end
  local colours = session.free and {} or awaited()
  local moves = session.match and #session.match.moves or 0
  local now = moves .. (session.request and " answer " or " move ") .. table.concat(colours, " ")
  if now ~= awaited_before then
    awaited_before = now
    if colours[1] and not has(colours, Turns.turn_color) then
      Turns.turn_color = colours[1]
    end
  end
end

return hotseat
