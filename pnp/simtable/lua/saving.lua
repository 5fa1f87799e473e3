-- Loading, saving and rewinding.

local api = require("api")
local clock = require("clock")
local motion = require("motion")
local pieces = require("pieces")
local report = require("report")
local scripts = require("scripts")
local turns = require("turns")
local ui = require("ui")
local world = require("world")
local zones = require("zones")

local Base, or_else = api.class("Base"), world.or_else
local REWIND_SECONDS, BLOCK_SECONDS, KEPT_POINTS = 10, 60, 8
local saving = {}
local rewind_points, blocked_until = {}, 0

-- The parts of a save that play can change.
function saving.save()
  local global = world.global
  local save = world.copy(global.data)
  save.LuaScriptState, save.Note = pieces.script_state(global), global.note
  save.ObjectStates, save.TabStates = {}, {}
  for at, piece in ipairs(world.copy(pieces.all)) do
    save.ObjectStates[at] = pieces.data_of(piece)
  end
  for at, tab in ipairs(global.notebook) do
    save.TabStates[tostring(at - 1)] =
      { title = tab.title, body = tab.body, color = tab.color, id = at - 1 }
  end
  return save
end

function saving.store_rewind()
  table.insert(rewind_points, saving.save())
  if #rewind_points > KEPT_POINTS then table.remove(rewind_points, 1) end
end

local function store_regularly()
  clock.after(REWIND_SECONDS * clock.RATE, store_regularly, nil, true)
  if clock.frame >= blocked_until then saving.store_rewind() end
end

Base:action("storeRewindState", "function bool?", function(_, and_then, block)
  local script = report.running
  if block then blocked_until = clock.frame + BLOCK_SECONDS * clock.RATE end
  clock.after(1, function()
    saving.store_rewind()
    scripts.call(script, and_then, true, true)
  end)
end)
Base:action("allowRewindStore", "", function() blocked_until = 0 end)

local function notebook_of(tab_states)
  local keys, notebook = {}, {}
  for key, tab in next, or_else(tab_states, {}) do
    if tonumber(key) and type(tab) == "table" then keys[#keys + 1] = key end
  end
  table.sort(keys, function(a, b) return tonumber(a) < tonumber(b) end)
  for at, key in ipairs(keys) do
    local tab = tab_states[key]
    notebook[at] = {
      title = or_else(tab.title, ""),
      body = or_else(tab.body, ""),
      color = or_else(tab.color, "Grey"),
    }
  end
  return notebook
end

local function start(piece)
  local xml = or_else(piece.data.XmlUI, "")
  if xml ~= "" then ui.open(piece, "the XML UI of " .. piece.label, xml) end
  if piece.script_code ~= "" then
    scripts.start(piece, "object " .. piece.guid, piece.script_code)
  end
end

local function finish_loading(owner)
  if owner.destroyed then return end
  local script = owner.script
  scripts.tell(
    script,
    scripts.handler(script, "onLoad") and "onLoad" or "onload",
    owner.script_state
  )
  for _, event in ipairs({ "onUpdate", "onFixedUpdate" }) do
    if scripts.handler(script, event) then
      clock.every_frame(function() scripts.tell(script, event) end, nil, true)
    end
  end
  if owner.screen then ui.check_handlers(owner.screen) end
end

function motion.on_arrival(piece)
  start(piece)
  finish_loading(piece)
end

-- Drops every script and all that was to come, and leaves the pieces where they are.
function saving.halt()
  for _, script in ipairs(scripts.all) do
    script.stopped, script.globals = true, {}
  end
  scripts.clear()
  clock.clear()
end

function saving.load(save)
  local global = world.global
  saving.halt()
  pieces.clear()
  global.data, global.lines, global.note = save, nil, or_else(save.Note, "")
  global.script_state, global.script_code =
    or_else(save.LuaScriptState, ""), or_else(save.LuaScript, "")
  turns.open(save.Turns)
  global.notebook, blocked_until = notebook_of(save.TabStates), 0
  for _, data in ipairs(pieces.entries(save.ObjectStates, "table")) do
    pieces.create(data, data.GUID)
  end
  local loaded = world.copy(pieces.all)
  for _, piece in ipairs(loaded) do
    if piece.locked then
      zones.update(piece)
    else
      motion.release(piece)
    end
  end
  ui.open(global, "the XML UI", or_else(save.XmlUI, ""))
  scripts.start(global, "Global", global.script_code)
  for _, piece in ipairs(loaded) do
    if not piece.destroyed then start(piece) end
  end
  table.insert(loaded, world.switches.objects_load_first and #loaded + 1 or 1, global)
  for _, owner in ipairs(loaded) do
    finish_loading(owner)
  end
  clock.after(world.roll(REWIND_SECONDS * clock.RATE), store_regularly, nil, true)
end

-- Loads another game, whose past is not this one's.
function saving.open(save)
  rewind_points = {}
  saving.load(save)
end

function saving.rewind(steps)
  local at = #rewind_points - steps + 1
  if not rewind_points[at] then return false end
  for later = #rewind_points, at + 1, -1 do
    rewind_points[later] = nil
  end
  saving.load(rewind_points[at])
  return true
end

return saving
