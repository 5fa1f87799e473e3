-- The rows of the set-up panel: how many play, who plays each seat, then the game's own options.
local data = require("data")
local game = require("runtime.game")
local lineup = require("runtime.lineup")
local seats = require("runtime.seats")
local session = require("runtime.session")

local setup = {}

local COUNT = "pnp players" -- its key in session.chosen

-- Until someone chooses, there is a seat for each person at the table.
local function player_count()
  if not game.players then
    return #data.seats
  end
  local taken = 0
  for _, colour in ipairs(data.seats) do
    taken = taken + (seats.is_taken(colour) and 1 or 0)
  end
  return math.max(game.players[1], math.min(session.chosen[COUNT] or taken, game.players[2]))
end

function setup.chairs()
  return lineup.choose(player_count(), seats.is_taken)
end

local function count_row(count)
  local values = {}
  for number = game.players[1], game.players[2] do
    values[#values + 1] = { id = number, label = number .. (number == 1 and " player" or " players") }
  end
  return { label = "Players", values = values, chosen = count, id = COUNT }
end

local function seat_row(chair, colours)
  local colour = data.seats[chair]
  local person = seats.is_taken(colour) and "Person" or "Empty: the starter plays it"
  local values = { { id = "person", label = person }, { id = "bot", label = "Bot" } }
  for _, other in ipairs(colours) do
    values[#values + 1] = other ~= colour and { id = other, label = "Played by " .. other } or nil
  end
  return { label = colour .. " seat", values = values, chosen = session.wished[chair], chair = chair }
end

local function option_row(option, colours)
  local chosen = session.chosen[option.id]
  if chosen == nil then
    chosen = option.default
  end
  local label = option.seat and lineup.with_names(option.label, colours) or option.label
  return { label = label, values = option.values, chosen = chosen, id = option.id }
end

-- Each is { label, values, value }; a choice that this build no longer offers becomes the first.
function setup.rows()
  local chairs, colours, rows = setup.chairs(), {}, {}
  for seat, chair in ipairs(chairs) do
    colours[seat] = data.seats[chair]
  end
  rows[1] = game.players and game.players[1] < game.players[2] and count_row(#chairs) or nil
  for _, chair in ipairs(chairs) do
    rows[#rows + 1] = seat_row(chair, colours)
  end
  for _, option in ipairs(game.options) do
    rows[#rows + 1] = (option.seat or 0) <= #chairs and option_row(option, colours) or nil
  end
  for _, row in ipairs(rows) do
    row.index = 1
    for index, value in ipairs(row.values) do
      row.index = value.id == row.chosen and index or row.index
    end
    row.value = row.values[row.index]
  end
  return rows
end

function setup.set(number, value)
  local row = setup.rows()[number]
  if row and row.chair then
    session.wished[row.chair] = value
  elseif row then
    session.chosen[row.id] = value
  end
end

-- By option, the id of its value.
function setup.chosen()
  local chosen = {}
  for _, row in ipairs(setup.rows()) do
    if row.id and row.id ~= COUNT then
      chosen[row.id] = row.value.id
    end
  end
  return chosen
end

-- By seat, who is to play it.
function setup.wishes()
  local wishes = {}
  for _, row in ipairs(setup.rows()) do
    wishes[#wishes + 1] = row.chair and row.value.id or nil
  end
  return wishes
end

return setup
