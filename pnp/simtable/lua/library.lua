-- Lua's standard library as MoonSharp has it. Each difference was measured on MoonSharp.

local api = require("api")
local clock = require("clock")
local world = require("world")

local type, select, next, rawget, error, floor = type, select, next, rawget, error, math.floor
local subjects, switches, copy = api.subjects, world.switches, world.copy
local MAX_BACKTRACKING = 200
local MAX_INT = 2 ^ 31 - 1

local strings, tables = copy(string), copy(table)

function strings.format(template, ...)
  local position = 0
  for letter in string.gmatch(template, "%%[-+ #%d.]*(.)") do
    if letter ~= "%" then position = position + 1 end
    local kind = letter == "s" and type((select(position, ...)))
    if kind and kind ~= "string" and kind ~= "number" then
      error(
        string.format("bad argument #%d to 'format' (string expected, got %s)", position + 1, kind),
        2
      )
    end
  end
  return string.format(template, ...)
end

if switches.old_moonsharp then
  -- It counts each step of a lazy repeat as a level of recursion.
  function strings.match(text, pattern, start)
    if
      type(text) == "string"
      and #text > MAX_BACKTRACKING
      and string.find(pattern, "%f[%%.]%.%-")
    then
      local first, last = string.find(text, pattern, start)
      if first and last - first > MAX_BACKTRACKING then error("pattern too complex", 2) end
    end
    return string.match(text, pattern, start)
  end

  function tables.insert(list, ...)
    local position, value = ...
    if value == nil then return table.insert(list, position) end
    return table.insert(list, ...)
  end
end

function strings.startsWith(text, start) return string.sub(text, 1, #start) == start end
function strings.endsWith(text, ending)
  return ending == "" or string.sub(text, -#ending) == ending
end
function strings.contains(text, part) return string.find(text, part, 1, true) ~= nil end
strings.unicode = string.byte

function tables.remove(list, position)
  if position and position > #list then
    error("bad argument #1 to 'remove' (position out of bounds)", 2)
  end
  return table.remove(list, position)
end

-- MoonSharp asks the comparator both ways. Neighbours in the result show a faulty one.
function tables.sort(list, before)
  table.sort(list, before)
  if not before then return end
  for at = 2, #list do
    if before(list[at], list[at - 1]) and before(list[at - 1], list[at]) then
      error("invalid order function for sorting", 2)
    end
  end
end

local function rank(key)
  local subject = subjects[key]
  return type(key), subject and subject.id or type(key) == "boolean" and tostring(key) or key
end

local function in_order(a, b)
  local kind_a, value_a = rank(a)
  local kind_b, value_b = rank(b)
  if kind_a ~= kind_b then return kind_a < kind_b end
  return type(value_a) == type(value_b)
    and (type(value_a) == "number" or type(value_a) == "string")
    and value_a < value_b
end

-- Lua 5.2 orders keys differently in each process. Sorting them lets a seed replay a game, and
-- reversing the names shows a script that leans on their order.
local function ordered_pairs(source)
  local meta = getmetatable(source)
  if type(source) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(source) .. ")", 2)
  end
  if meta and meta.__pairs then return pairs(source) end
  local keys, count, names, is_list = {}, 0, 0, true
  for key in next, source do
    count = count + 1
    keys[count] = key
    if key ~= count then
      is_list = false
      if type(key) == "string" then names = names + 1 end
    end
  end
  if is_list or count == 1 then return next, source, nil end
  table.sort(keys, names < count and in_order or nil)
  local at, step = 0, 1
  if names == count and switches.keys_reversed then
    at, step = count + 1, -1
  end
  return function()
    while true do
      at = at + step
      local key = keys[at]
      if key == nil then return nil end
      local value = rawget(source, key)
      if value ~= nil then return key, value end
    end
  end
end

local function new_math()
  local maths, draw = copy(math), world.chance or world.new_chance(world.roll(MAX_INT))
  function maths.random(low, high)
    if not low then return draw() end
    if not high then
      low, high = 1, low
    end
    if high >= MAX_INT then error("bad argument to 'random' (MoonSharp's limit is 2^31 - 2)", 2) end
    return floor(low) + floor(draw() * (floor(high) - floor(low) + 1))
  end
  function maths.randomseed(seed) draw = world.chance or world.new_chance(seed) end
  function maths.fmod(a, b) return a - b * floor(a / b + 0.5) end
  function maths.modf(number) return floor(number), number - floor(number) end
  return maths
end

local times = { clock = clock.seconds, difftime = os.difftime }
function times.time(date) return date and os.time(date) or clock.wall_time(world.seed) end
function times.date(format, time)
  return os.date(string.gsub(format or "%c", "^!?", "!"), time or floor(times.time()))
end

local UNCHANGED = [[assert getmetatable ipairs next rawequal rawget rawlen rawset select
  pcall setmetatable tostring xpcall]]

local basics = {
  _VERSION = "MoonSharp 2.0.0.0",
  _MOONSHARP = { version = "2.0.0.0", luacompat = "5.2" },
  pairs = ordered_pairs,
  unpack = table.unpack,
  pack = table.pack,
}
for _, name in ipairs(world.words(UNCHANGED)) do
  basics[name] = _G[name]
end

function basics.collectgarbage() return 0 end

function basics.type(value)
  local kind = type(value)
  return kind == "table" and subjects[value] and "userdata" or kind
end

function basics.tonumber(value, base)
  if base then return tonumber(value, base) end
  if type(value) ~= "string" then return tonumber(value) end
  if string.find(value, "[xX]") then return nil end
  return tonumber(value) or tonumber((string.gsub(value, "(%d),", "%1")))
end

-- Only text can be raised, and it always gets a position.
function basics.error(message)
  if type(message) ~= "string" and type(message) ~= "number" then
    message = "bad argument #1 to 'error' (string expected, got " .. type(message) .. ")"
  end
  error(tostring(message), 2)
end

-- Strings share one metatable, so they share one library: scripts may add methods to it.
getmetatable("").__index = strings

-- A fresh global table for one script.
return function()
  local globals = copy(basics)
  globals._G, globals.string, globals.table, globals.math =
    globals, strings, copy(tables), new_math()
  globals.os, globals.coroutine, globals.bit32 = copy(times), copy(coroutine), copy(bit32)
  return globals
end
