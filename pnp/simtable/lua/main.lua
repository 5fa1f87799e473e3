-- The simulated table's entry: the functions that the Python side calls.

local clock = require("clock")
local provide_globals = require("globals")
local people = require("people")
local pieces = require("pieces")
local report = require("report")
local saving = require("saving")
local scripts = require("scripts")
local seats = require("seats")
local snap_points = require("snap_points")
local turns = require("turns")
local ui = require("ui")
local views = require("views")
local world = require("world")

collectgarbage("setpause", 400) -- games make much short-lived garbage, and the heap is small
provide_globals()

local engine = world.copy(views)
engine.open, engine.save, engine.rewind = saving.open, saving.save, saving.rewind
engine.store_rewind = saving.store_rewind

function engine.arrive(colour) seats.arrive(colour) end
function engine.reload() saving.load(saving.save()) end
function engine.script_state() return pieces.script_state(world.global) end
function engine.seated() return table.concat(seats.seated_colours(), " ") end

function engine.run(frames, until_settled)
  local settled = clock.run(clock.frame + frames, until_settled)
  return settled, clock.frame
end

function engine.act(action, colour, ...)
  local person = seats.person_at(colour)
  return person ~= nil and turns.has_controls(person) and people[action](person, ...)
end

-- Someone new joins the game and takes a seat.
function engine.sit(colour)
  if colour == "Grey" or not seats.is_free(colour) then return false end
  local person = seats.arrive("Grey")
  scripts.tell_all("onPlayerConnect", person.handle)
  return seats.move(person, colour)
end

function engine.counts() return #report.faults, #report.unchecked, #seats.messages, ui.version end
function engine.fault(at) return table.unpack(report.faults[at]) end
function engine.snap_points() return snap_points.all() end
function engine.traps() return table.concat(report.traps, "\n") end
function engine.unchecked(at) return report.unchecked[at] end
function engine.message(at) return table.unpack(seats.messages[at]) end

function engine.attribute(id, name)
  local node = world.global.screen.by_id[id]
  return node and node.shown[name]
end

function engine.evaluate(source)
  local script = world.global.script
  local chunk, message = world.load(source, "=evaluate", "t", script.globals)
  if not chunk then error(message, 0) end
  return scripts.call(script, chunk)
end

-- Room to halt in when a script has taken all the memory.
local reserve = string.rep(" ", 2 ^ 18) -- luacheck: ignore 231

-- After a script has broken a limit of the sandbox, which may have cut anything short.
function engine.halt(message)
  reserve = nil
  local name = report.running and report.running.name or "Global"
  saving.halt()
  local script, line, rest = string.match(message, "^([^:\n]+):(%d+): (.*)")
  report.fault(rest or message, name, script == name and tonumber(line) or nil)
end

return engine
