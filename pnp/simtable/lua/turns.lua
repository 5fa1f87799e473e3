-- TTS's own turns. In a hotseat game, only the colour whose turn it is has the controls.

local api = require("api")
local report = require("report")
local scripts = require("scripts")
local seats = require("seats")
local world = require("world")

local Turns = api.class("Turns")
local turns = {}
local enabled, current = false, nil

local function colour_now()
  return current and seats.person_at(current) and current or seats.host_colour()
end

local function hand_to(colour)
  local before = seats.person_at(colour_now())
  current = colour
  scripts.tell_all("onPlayerTurn", seats.person_at(colour).handle, before.handle)
end

function turns.open(saved)
  enabled = world.or_else(world.or_else(saved, {}).Enable, false)
end

function turns.has_controls(person) return not world.hotseat or person.colour == colour_now() end

-- The End Turn button, which is there only while turns are on.
function turns.finish(person)
  local order = seats.seated_colours()
  local at = enabled and person.colour == colour_now() and world.position_in(order, person.colour)
  if not at then return false end
  hand_to(order[at % #order + 1])
  return true
end

Turns:variable(
  "enable",
  function() return enabled end,
  "bool",
  function(_, value) enabled = value end
)
Turns:variable(
  "turn_color",
  function() return enabled and colour_now() or "" end,
  "player",
  function(_, colour)
    if not enabled or not seats.person_at(colour) then
      return report.not_checked("Turns.turn_color while turns are off, or for an empty seat")
    end
    hand_to(colour)
  end
)

return turns
