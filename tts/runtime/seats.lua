-- Who plays which seat, and so who may move and who may look.
local lineup = require("runtime.lineup")
local session = require("runtime.session")

local seats = {}

seats.EVERYONE = {
  "White",
  "Brown",
  "Red",
  "Orange",
  "Yellow",
  "Green",
  "Teal",
  "Blue",
  "Purple",
  "Pink",
  "Grey",
  "Black",
}

function seats.is_taken(colour)
  return Player[colour].seated
end

-- In a hotseat game, every seat has the same Steam id.
function seats.is_hotseat()
  local seen = {}
  for _, player in ipairs(Player.getPlayers()) do
    local id = player.steam_id or ""
    if seen[id] then
      return true
    end
    seen[id] = true
  end
  return false
end

function seats.number_of(colour)
  for seat, name in ipairs(lineup.colours) do
    if name == colour then
      return seat
    end
  end
  return nil
end

-- The colour of the person who plays a seat; nil for a bot.
function seats.person(seat)
  local player = session.players and session.players[seat]
  if player == "person" then
    return lineup.colours[seat]
  end
  return player ~= "bot" and player or nil
end

-- The same, but nil while the seat is empty or holds someone who has seen another seat's secrets.
function seats.present(seat)
  local colour = seats.person(seat)
  if not colour or not seats.is_taken(colour) then
    return nil
  end
  local seen = session.insiders[Player[colour].steam_id]
  for _, each in ipairs(seen or { seat }) do
    if each == seat then
      return colour
    end
  end
  return seats.is_hotseat() and colour or nil
end

-- The colour of the seat whose secrets the person at `colour` has seen.
function seats.bound_to(colour)
  local seen = seats.is_taken(colour) and session.insiders[Player[colour].steam_id]
  return seen and lineup.colours[seen[1]] or nil
end

-- In a game with secrets, binds each newcomer to the seats that they now play.
function seats.note_insiders()
  local newcomers = {}
  for seat = 1, #lineup.colours do
    local colour = seats.present(seat)
    local id = colour and Player[colour].steam_id
    if id and not session.insiders[id] then
      newcomers[id] = newcomers[id] or {}
      table.insert(newcomers[id], seat)
    end
  end
  for id, played in pairs(newcomers) do
    session.insiders[id] = played
  end
end

-- The seats that a colour plays, as a set.
function seats.played_by(colour)
  local played = {}
  for seat = 1, #lineup.colours do
    played[seat] = seats.person(seat) == colour or nil
  end
  return played
end

-- The colours of the other people in the match.
function seats.opponents(colour)
  local others = {}
  for _, other in ipairs(lineup.colours) do
    if other ~= colour and next(seats.played_by(other)) then
      others[#others + 1] = other
    end
  end
  return others
end

-- Every colour but those of the people who now play the listed seats.
function seats.strangers_to(listed)
  local is_inside, others = {}, {}
  for _, seat in ipairs(listed) do
    is_inside[seats.present(seat) or ""] = true
  end
  for _, other in ipairs(seats.EVERYONE) do
    others[#others + 1] = not is_inside[other] and other or nil
  end
  return others
end

-- The game is run by those who sit in its seats, or by the host while nobody does.
function seats.may_run(player)
  if seats.number_of(player.color) then
    return true
  end
  for _, colour in ipairs(lineup.colours) do
    if seats.is_taken(colour) then
      return false
    end
  end
  return player.admin
end

-- Who plays each seat when `starter` begins a match: they play the empty ones too.
function seats.assign(starter, wishes)
  local players = {}
  for seat, wish in ipairs(wishes) do
    local colour = wish == "person" and lineup.colours[seat] or wish
    local is_empty = wish ~= "bot" and not seats.is_taken(colour)
    if is_empty and seats.number_of(starter) then
      colour = starter
    end
    players[seat] = colour == lineup.colours[seat] and "person" or colour
  end
  return players
end

-- Someone who sits down takes the seat over from whoever was playing it for them.
function seats.welcome(colour)
  local seat = seats.number_of(colour)
  if seat and seats.person(seat) then
    session.players[seat] = "person"
  end
end

function seats.title(seat)
  local is_bot = session.players[seat] == "bot"
  return lineup.colours[seat] .. (is_bot and " (bot)" or "")
end

return seats
