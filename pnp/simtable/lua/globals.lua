-- The rest of what scripts find in their globals: Global, Notes and the base functions.

local api = require("api")
local colours = require("colours")
local pieces = require("pieces")
local report = require("report")
local scripts = require("scripts")
local seats = require("seats")
local ui = require("ui")
local vectors = require("vectors")
local world = require("world")
require("buttons")
require("container_api")
require("object_api")
require("waits")

local Base, Global, Object = api.class("Base"), api.class("Global"), api.class("Object")
local Notes = api.class("Notes")
local refuse, switches = report.refuse, world.switches

world.global = { label = "Global", script_state = "", data = {}, notebook = {}, note = "" }
local global = world.global
global.handle = Global:handle(global)
ui.open(global, "the XML UI", "")

-- Objects ----------------------------------------------------------------------------------------

local function objects_where(test, wanted)
  local found, all = {}, pieces.all
  local first, last, step = 1, #all, 1
  if switches.newest_listed_first then
    first, last, step = last, first, -1
  end
  for at = first, last, step do
    if not test or test(all[at], wanted) then found[#found + 1] = all[at].handle end
  end
  for _, piece in ipairs(switches.dying_pieces_are_listed and pieces.dying or {}) do
    if not test or test(piece, wanted) then found[#found + 1] = piece.handle end
  end
  return found
end

local function has_all_tags(piece, tags)
  for _, tag in ipairs(tags) do
    if not pieces.has_tag(piece, tag) then return false end
  end
  return true
end

Base:method("getObjects", "", function() return objects_where() end)
Base:method("getAllObjects", "", function()
  return objects_where(function(piece) return piece.type ~= "Hand" end)
end)
Base:method(
  "getObjectsWithTag",
  "string",
  function(_, tag) return objects_where(pieces.has_tag, tag) end
)
Base:method(
  "getObjectsWithAnyTags",
  "strings",
  function(_, tags) return objects_where(pieces.has_any_tag, tags) end
)
Base:method(
  "getObjectsWithAllTags",
  "strings",
  function(_, tags) return objects_where(has_all_tags, tags) end
)
Base:method(
  "getObjectFromGUID",
  "string",
  function(_, guid) return pieces.by_guid[guid] and pieces.by_guid[guid].handle end
)
Base:action("destroyObject", "object", function(_, piece) pieces.destroy(piece) end)
Base:method("stringColorToRGB", "player", function(_, name) return colours.named(name) end)
api.class("Hands"):method("getHands", "", function()
  return objects_where(function(piece) return piece.type == "Hand" end)
end)

-- What Global and objects share ------------------------------------------------------------------

api.record("snap_point", "position:vector? rotation:vector? rotation_snap:bool? tags:strings?")
api.list("snap_points", "snap_point")
api.list("vectors", "vector")
api.record(
  "line",
  "points:vectors color:colour? thickness:number? rotation:vector? loop:bool? square:bool?"
)
api.list("lines", "line")

local function globals_of(owner)
  owner.variables = owner.variables or {}
  return owner.script and owner.script.globals or owner.variables
end

for class, snap_key in next, { [Global] = "SnapPoints", [Object] = "AttachedSnapPoints" } do
  class:method("call", "string any", function(owner, name, argument)
    local handler = scripts.handler(owner.script, name)
      or refuse(owner.label .. " has no global function `" .. name .. "`")
    return scripts.call(owner.script, handler, argument)
  end)
  class:method("getVar", "string", function(owner, name) return globals_of(owner)[name] end)
  class:method("getTable", "string", function(owner, name) return globals_of(owner)[name] end)
  class:action(
    "setVar",
    "string any",
    function(owner, name, value) globals_of(owner)[name] = value end
  )
  class:action(
    "setTable",
    "string table",
    function(owner, name, value) globals_of(owner)[name] = value end
  )
  class:method("getLuaScript", "", function(owner) return owner.script_code end)
  class:method("getVectorLines", "", function(owner) return world.deep_copy(owner.lines or {}) end)
  class:action("setVectorLines", "lines", function(owner, lines) owner.lines = lines end)
  class:variable(
    "UI",
    function(owner)
      return (owner.screen or ui.open(owner, "the XML UI of " .. owner.label, "")).handle
    end
  )
  class:method("getSnapPoints", "", function(owner)
    local points = {}
    for at, point in ipairs(pieces.entries(owner.data[snap_key], "table")) do
      points[at] = {
        position = vectors.new(point.Position),
        rotation = vectors.new(point.Rotation),
        rotation_snap = point.Rotation ~= nil,
        tags = pieces.entries(point.Tags, "string"),
      }
    end
    return points
  end)
  class:action("setSnapPoints", "snap_points", function(owner, points)
    local saved = {}
    for at, point in ipairs(points) do
      local origin = { x = 0, y = 0, z = 0 }
      saved[at] = { Position = point.position or origin, Tags = point.tags }
      if point.rotation_snap then saved[at].Rotation = point.rotation or origin end
    end
    owner.data, owner.saved = world.copy(owner.data), nil
    owner.data[snap_key] = saved
  end)
end
Global:variable(
  "script_state",
  function() return global.script_state end,
  "string",
  function(_, state) global.script_state = state end
)

-- The notebook -----------------------------------------------------------------------------------

api.record("new_tab", "title:string body:string? color:player?")
api.record("tab_edit", "index:int title:string? body:string? color:player?")

local function tab_at(index)
  return global.notebook[index + 1] or refuse("the notebook has no tab " .. index)
end

Notes:method("addNotebookTab", "new_tab", function(_, tab)
  if seats.host_colour() == "Grey" then return -1 end -- as is reported of TTS
  table.insert(
    global.notebook,
    { title = tab.title, body = tab.body or "", color = tab.color or "Grey" }
  )
  return #global.notebook - 1
end)
Notes:action("editNotebookTab", "tab_edit", function(_, edit)
  local tab = tab_at(edit.index)
  tab.title, tab.body, tab.color =
    edit.title or tab.title, edit.body or tab.body, edit.color or tab.color
end)
Notes:action("removeNotebookTab", "int", function(_, index)
  tab_at(index)
  table.remove(global.notebook, index + 1)
end)
Notes:method("getNotebookTabs", "", function()
  local tabs = world.deep_copy(global.notebook)
  for at, tab in ipairs(tabs) do
    tab.index = at - 1
  end
  return tabs
end)
Notes:method("getNotes", "", function() return global.note end)
Notes:action("setNotes", "string", function(_, note) global.note = note end)

local STATIC_CLASSES = [[Backgrounds Grid Hands Info JSON Lighting MusicPlayer Notes Physics
    Player Tables Time Timer Turns Wait WebRequest dynamic json]]

-- Fills in what every script starts with. Call it once all members are defined.
return function()
  local provided, base = scripts.provided, Base:handle({})
  for _, members in ipairs({ Base.methods, Base.unsimulated }) do
    for name in next, members do
      provided[name] = base[name]
    end
  end
  for _, name in ipairs(world.words(STATIC_CLASSES)) do
    provided[name] = api.class(name):handle({})
  end
  provided.Global, provided.UI = global.handle, global.screen.handle
  provided.Vector, provided.Color = vectors.Vector, colours.Color
  provided.print, provided.log = seats.tell_host, seats.tell_host
end
