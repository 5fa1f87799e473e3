-- The Object class: where a piece is, what it is called and who may see it.

local api = require("api")
local clock = require("clock")
local colours = require("colours")
local motion = require("motion")
local pieces = require("pieces")
local report = require("report")
local scripts = require("scripts")
local shapes = require("shapes")
local vectors = require("vectors")
local world = require("world")

local Object, Vector, touch = api.class("Object"), vectors.new, pieces.touch

local function position_of(piece)
  pieces.catch_up(piece)
  return Vector(piece.x, piece.y, piece.z)
end

local function bounds(piece, turn)
  local low, high = shapes.span(piece)
  local sin, cos = math.abs(math.sin(math.rad(turn))), math.abs(math.cos(math.rad(turn)))
  local width, depth = piece.width * piece.sx, piece.depth * piece.sz
  local offset = Vector(0, (low + high) / 2, 0)
  local size = Vector(width * cos + depth * sin, high - low, width * sin + depth * cos)
  return { center = position_of(piece):add(offset), size = size, offset = offset }
end

local function set_scale(piece, scale)
  piece.sx, piece.sy, piece.sz = scale.x, scale.y, scale.z
  touch(piece)
end

Object:method("getPosition", "", position_of)
Object:method("getRotation", "", function(piece) return Vector(piece.rx, piece.ry, piece.rz) end)
Object:method("getScale", "", function(piece) return Vector(piece.sx, piece.sy, piece.sz) end)
Object:method("getPositionSmooth", "", function(piece) return piece.move and Vector(piece.move) end)
Object:method("getRotationSmooth", "", function(piece) return piece.turn and Vector(piece.turn) end)
Object:method("isSmoothMoving", "", function(piece) return (piece.move or piece.turn) ~= nil end)
Object:method("getBounds", "", function(piece) return bounds(piece, piece.ry) end)
Object:method("getBoundsNormalized", "", function(piece) return bounds(piece, 0) end)
Object:method("getVisualBoundsNormalized", "", function(piece) return bounds(piece, 0) end)
local AXES = { Right = Vector(1, 0, 0), Up = Vector(0, 1, 0), Forward = Vector(0, 0, 1) }
for name, axis in next, AXES do
  Object:method(
    "getTransform" .. name,
    "",
    function(piece)
      return Vector(vectors.rotate(axis.x, axis.y, axis.z, piece.rx, piece.ry, piece.rz))
    end
  )
end
Object:method("positionToWorld", "vector", function(piece, point)
  pieces.catch_up(piece)
  return Vector(shapes.to_world(piece, point.x, point.y, point.z))
end)
Object:method("positionToLocal", "vector", function(piece, point)
  local from = Vector(point):sub(position_of(piece))
  local x, y, z = vectors.unrotate(from.x, from.y, from.z, piece.rx, piece.ry, piece.rz)
  return Vector(x / piece.sx, y / piece.sy, z / piece.sz)
end)

Object:action("setPosition", "vector", motion.jump)
Object:action("setRotation", "vector", motion.face)
Object:action("setScale", "vector", set_scale)
Object:action(
  "setPositionSmooth",
  "vector bool? bool?",
  function(piece, to, _, fast) motion.glide(piece, to, fast) end
)
Object:action(
  "setRotationSmooth",
  "vector bool? bool?",
  function(piece, to, _, fast) motion.turn(piece, to, fast) end
)
Object:action(
  "translate",
  "vector",
  function(piece, by) motion.glide(piece, position_of(piece):add(by)) end
)
Object:action(
  "rotate",
  "vector",
  function(piece, by) motion.turn(piece, Vector(motion.heading(piece)):add(by)) end
)
Object:action("scale", "any", function(piece, by)
  by = api.check(type(by) == "table" and "vector" or "number", by, "argument 1 of Object.scale")
  set_scale(piece, Vector(piece.sx, piece.sy, piece.sz):scale(by))
end)
Object:action("flip", "", function(piece)
  local to = motion.heading(piece)
  to.z = (to.z + 180) % 360
  if
    not world.switches.scripts_fire_try_events
    or scripts.allows("tryObjectRotate", "tryRotate", piece, to.y, to.z, nil, piece.ry, piece.rz)
  then
    motion.turn(piece, to)
  end
end)
Object:action("drop", "", function(piece)
  local holder = piece.held_by
  if not holder then return end
  piece.held_by = nil
  motion.release(piece)
  if world.switches.forced_drop_fires_event then
    scripts.tell_all("onObjectDrop", holder, piece.handle)
  end
end)

local function setter(field)
  return function(piece, value)
    piece[field] = value
    touch(piece)
  end
end

local function getter(field)
  return function(piece) return piece[field] end
end

local function set_lock(piece, locked)
  if piece.locked == locked then return end
  piece.locked = locked
  if locked then piece.held_by = nil end
  touch(piece)
  motion.release(piece)
end

local FLAGS = [[interactable tooltip use_hands use_snap_points use_grid auto_raise
  sticky drag_selectable gizmo_selectable ignore_fog_of_war measure_movement grid_projection
  hide_when_face_down]]

Object:method("getLock", "", getter("locked"))
Object:action("setLock", "bool", set_lock)
Object:variable("locked", getter("locked"), "bool", set_lock)
for name, field in next, { Name = "name", Description = "description", GMNotes = "notes" } do
  Object:method("get" .. name, "", getter(field))
  Object:action("set" .. name, "string", setter(field))
end
for _, field in ipairs(world.words(FLAGS)) do
  Object:variable(field, getter(field), "bool", setter(field))
end
for field, kind in
  next,
  { memo = "string?", script_state = "string", script_code = "string", max_typed_number = "int" }
do
  Object:variable(field, getter(field), kind, setter(field))
end

local function guid_of(piece)
  return piece.spawning and world.or_else(piece.early_guid, "") or piece.guid
end

Object:method("getGUID", "", guid_of)
Object:variable("guid", guid_of)
Object:variable("name", getter("kind"))
Object:variable("type", getter("type"))
Object:variable("tag", getter("type"))
Object:variable("held_by_color", getter("held_by"))
Object:variable("is_face_down", shapes.is_face_down)
Object:variable("spawning", function(piece) return piece.spawning == true end)
Object:variable("loading_custom", function(piece) return piece.spawning == true end)
Object:variable(
  "resting",
  function(piece) return not (piece.move or piece.turn or piece.fall or piece.held_by) end
)
Object:variable("pick_up_position", function(piece) return Vector(piece.pick_up_position) end)
Object:variable("pick_up_rotation", function(piece) return Vector(piece.pick_up_rotation) end)
Object:method("isDestroyed", "", function(piece) return piece.destroyed == true end).outlives = true
Object:action("destruct", "", function(piece) pieces.destroy(piece) end)
Object:method("getZones", "", function(piece) return pieces.handles(piece.inside) end)

Object:method("getColorTint", "", function(piece) return colours.new(piece.tint) end)
Object:action(
  "setColorTint",
  "colour",
  function(piece, tint) setter("tint")(piece, world.copy(tint)) end
)

local function highlight_off(piece)
  clock.cancel(piece.fading)
  if not piece.highlight then return end
  piece.highlight = nil
  touch(piece)
end

Object:action("highlightOff", "colour?", highlight_off)
Object:action("highlightOn", "colour number?", function(piece, colour, seconds)
  highlight_off(piece)
  piece.highlight = colours.hex(colour)
  piece.fading = seconds and clock.after(clock.frames_in(seconds), highlight_off, piece, true)
  touch(piece)
end)

local set_tags = setter("tags")

local function tags_without(piece, unwanted)
  local tags = {}
  for _, tag in ipairs(piece.tags) do
    if string.lower(tag) ~= string.lower(unwanted) then tags[#tags + 1] = tag end
  end
  return tags
end

Object:method("getTags", "", function(piece) return world.copy(piece.tags) end)
Object:method("hasTag", "string", pieces.has_tag)
Object:method("hasAnyTag", "", function(piece) return piece.tags[1] ~= nil end)
Object:method(
  "hasMatchingTag",
  "object",
  function(piece, other) return pieces.has_any_tag(piece, other.tags) end
)
Object:action("setTags", "strings", set_tags)
Object:action(
  "removeTag",
  "string",
  function(piece, tag) set_tags(piece, tags_without(piece, tag)) end
)
Object:action("addTag", "string", function(piece, tag)
  set_tags(piece, tags_without(piece, tag))
  table.insert(piece.tags, tag)
end)

-- Each hider, by its id, is a list of colours. An empty list clears `set...` but means everyone
-- to `attach...`.
for field, names in
  next,
  {
    hiders = { "setHiddenFrom", "attachHider" },
    invisible_hiders = { "setInvisibleTo", "attachInvisibleHider" },
  }
do
  local function hide(piece, id, players)
    piece[field] = world.copy(piece[field])
    piece[field][id] = players and table.concat(players, " ")
    touch(piece)
  end
  Object:action(
    names[1],
    "players",
    function(piece, players) hide(piece, true, players[1] and players) end
  )
  Object:action(
    names[2],
    "string bool players?",
    function(piece, id, hidden, players)
      hide(piece, id, hidden and (players and players[1] and players or colours.ALL) or nil)
    end
  )
end

for _, name in ipairs({ "Value", "RotationValue" }) do
  Object:method("get" .. name, "", function(piece)
    if piece.is_zone then return piece.owner end
    return shapes.value_of(piece) or report.misled("Object.get" .. name .. " of anything but a die")
  end)
  Object:action("set" .. name, "any", function(piece, value)
    if piece.number and name == "Value" then
      return setter("number")(piece, api.check("int", value, "argument 1 of Object.setValue"))
    elseif not piece.faces then
      return report.not_checked("Object.set" .. name .. " of anything but a die")
    end
    if not motion.show_value(piece, tonumber(value) or value) then
      report.refuse("this die has no value " .. tostring(value))
    end
  end)
end
Object:method("getRotationValues", "", function(piece)
  local values = {}
  for at, face in ipairs(piece.faces or values) do
    values[at] = { value = face.value, rotation = Vector(face.rotation) }
  end
  return values
end)

Object:action("addContextMenuItem", "string function bool?", function(piece, label, callback)
  piece.menu = world.copy(piece.menu)
  piece.menu[label] = { script = report.running, callback = callback }
end)
Object:action("clearContextMenu", "", function(piece) piece.menu = {} end)
