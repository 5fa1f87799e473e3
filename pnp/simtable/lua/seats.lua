-- The people at the table, what they are told, and the Player classes.

local api = require("api")
local colours = require("colours")
local pieces = require("pieces")
local report = require("report")
local scripts = require("scripts")
local vectors = require("vectors")
local world = require("world")
local zones = require("zones")

local Base, Player, PlayerInstance =
  api.class("Base"), api.class("Player"), api.class("PlayerInstance")
local MAX_MESSAGES = 100000
local seats = { people = {}, messages = {}, ACTIONS = {} }
local arrivals = 0

local ACTIONS = [[Copy Cut Delete FlipIncrementalLeft FlipIncrementalRight FlipOver Group Paste
  PickUp Randomize RotateIncrementalLeft RotateIncrementalRight RotateOver Select Under]]

for number, name in ipairs(world.words(ACTIONS)) do
  seats.ACTIONS[name] = number
end

-- The first to arrive is the host.
function seats.arrive(colour)
  arrivals = arrivals + 1
  local person =
    { colour = colour, name = "Player " .. arrivals, id = arrivals, host = arrivals == 1 }
  person.handle = PlayerInstance:handle(person)
  seats.people[#seats.people + 1] = person
  return person
end

function seats.person_at(colour)
  for at = #seats.people, 1, -1 do
    if seats.people[at].colour == colour then return seats.people[at] end
  end
  return nil
end

function seats.seated_colours()
  local seated = {}
  for _, colour in ipairs(colours.ALL) do
    if colour ~= "Grey" and seats.person_at(colour) then seated[#seated + 1] = colour end
  end
  return seated
end

function seats.host_colour() return seats.people[1].colour end

function seats.is_free(colour)
  return colour == "Grey"
    or not seats.person_at(colour) and (colour == "Black" or zones.hands_of(colour)[1] ~= nil)
end

function seats.move(person, colour)
  if not seats.is_free(colour) or person.colour == colour then return false end
  person.colour = colour
  scripts.tell_all("onPlayerChangeColor", colour)
  return true
end

function seats.held_by(colour)
  local held = {}
  for _, piece in ipairs(pieces.all) do
    if piece.held_by == colour then held[#held + 1] = piece end
  end
  return held
end

function seats.say(text, colour)
  if #seats.messages < MAX_MESSAGES then
    seats.messages[#seats.messages + 1] = { text, colour or false }
  end
end

local function say_to(text, colour)
  if not seats.person_at(colour) then
    report.refuse("a message was sent to " .. colour .. ", where nobody sits")
  end
  seats.say(text, colour)
end

for _, verb in ipairs({ "broadcast", "print" }) do
  Base:action(verb .. "ToAll", "text colour?", function(_, text) seats.say(text) end)
  Base:action(
    verb .. "ToColor",
    "text player colour?",
    function(_, text, colour) say_to(text, colour) end
  )
  PlayerInstance:action(
    verb,
    "text colour?",
    function(person, text) say_to(text, person.colour) end
  )
end

-- print and log, which reach only the host.
function seats.tell_host(...)
  local parts = table.pack(...)
  for at = 1, parts.n do
    parts[at] = tostring(parts[at])
  end
  seats.say(world.valid_text(table.concat(parts, "\t")), seats.host_colour())
  return true
end

Base:method("getSeatedPlayers", "", seats.seated_colours)

local function people_where(spectating)
  local found = {}
  for _, person in ipairs(seats.people) do
    if (person.colour == "Grey") == spectating then found[#found + 1] = person.handle end
  end
  return found
end

Player:method("getPlayers", "", function() return people_where(false) end)
Player:method("getSpectators", "", function() return people_where(true) end)
Player:method("getColors", "", function() return world.copy(colours.ALL) end)
Player:method("getAvailableColors", "", function()
  local available = {}
  for _, colour in ipairs(colours.ALL) do
    if zones.hands_of(colour)[1] then available[#available + 1] = colour end
  end
  return available
end)
Player:variable("Action", function() return seats.ACTIONS end)
for _, colour in ipairs(colours.ALL) do
  local empty_seat = { colour = colour }
  empty_seat.handle = PlayerInstance:handle(empty_seat)
  if colour ~= "Grey" then
    local function occupant() return (seats.person_at(colour) or empty_seat).handle end
    Player:variable(colour, occupant)
    Player:variable(string.lower(colour), occupant) -- as in some of TTS's own examples
  end
end

local function is_host(person) return person.host == true end

PlayerInstance:variable("color", function(person) return person.colour end)
PlayerInstance:variable(
  "seated",
  function(person) return person.id ~= nil and person.colour ~= "Grey" end
)
PlayerInstance:variable("steam_name", function(person) return person.name end)
PlayerInstance:variable(
  "steam_id",
  function(person) return person.id and tostring(world.hotseat and 1 or person.id) end
)
PlayerInstance:variable("host", is_host)
PlayerInstance:variable(
  "admin",
  function(person) return is_host(person) or person.promoted == true end
)
PlayerInstance:variable(
  "promoted",
  function(person) return person.promoted == true end,
  "bool",
  function(person, promoted) person.promoted = promoted end
)
PlayerInstance:variable(
  "team",
  function(person) return person.team or "None" end,
  "string",
  function(person, team) person.team = team end
)

local function hand_of(person, index) return zones.hands_of(person.colour)[index or 1] end

PlayerInstance:method(
  "getHandCount",
  "",
  function(person) return #zones.hands_of(person.colour) end
)
PlayerInstance:method(
  "getHoldingObjects",
  "",
  function(person) return pieces.handles(seats.held_by(person.colour)) end
)
PlayerInstance:method("getHandObjects", "int?", function(person, index)
  local hand = hand_of(person, index) or report.refuse(person.colour .. " has no such hand zone")
  return pieces.handles(zones.cards_in(hand))
end)
PlayerInstance:method("getHandTransform", "int?", function(person, index)
  local hand = hand_of(person, index)
  if not hand then return nil end
  local function axis(x, y, z)
    return vectors.new(vectors.rotate(x, y, z, hand.rx, hand.ry, hand.rz))
  end
  return {
    position = vectors.new(hand.x, hand.y, hand.z),
    rotation = vectors.new(hand.rx, hand.ry, hand.rz),
    scale = vectors.new(hand.sx, hand.sy, hand.sz),
    right = axis(1, 0, 0),
    up = axis(0, 1, 0),
    forward = axis(0, 0, 1),
  }
end)
PlayerInstance:method(
  "changeColor",
  "player",
  function(person, colour) return person.id ~= nil and seats.move(person, colour) end
)

-- These change only what a person's own screen shows.
local function unseen() end
api.record("camera", "position:vector pitch:number? yaw:number? distance:number?")
PlayerInstance:action("lookAt", "camera", unseen)
PlayerInstance:action("pingTable", "vector", unseen)
PlayerInstance:action("clearSelectedObjects", "", unseen)

return seats
