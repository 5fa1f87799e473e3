-- What every part of the simulated table shares: the host's settings, chance and small helpers.

local world = require("host") -- load, getinfo, seed, switches and the host's helpers

local floor, next, type = math.floor, next, type
local MODULUS = 2147483647

-- A source of numbers in [0, 1) that is the same on every system.
function world.new_chance(seed)
  local state = floor(math.abs(seed)) % (MODULUS - 1) + 1
  local function draw()
    state = state * 48271 % MODULUS
    return (state - 1) / (MODULUS - 1)
  end
  draw()
  draw()
  return draw
end

local draw = world.chance or world.new_chance(world.seed)

-- A whole number from 1 to `n`.
function world.roll(n) return floor(draw() * n) + 1 end

-- How many frames something takes: between half of a switch's value and all of it.
function world.delay(switch)
  local most = world.switches[switch]
  return most - floor(draw() * most / 2)
end

function world.words(text)
  local list = {}
  for word in string.gmatch(text, "%S+") do
    list[#list + 1] = word
  end
  return list
end

function world.set(text)
  local set = {}
  for word in string.gmatch(text, "%S+") do
    set[word] = true
  end
  return set
end

function world.copy(source)
  local copy = {}
  for key, value in next, source do
    copy[key] = value
  end
  return copy
end

function world.deep_copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in next, value do
    copy[key] = type(item) == "table" and world.deep_copy(item) or item
  end
  return copy
end

function world.position_in(list, wanted)
  for at = 1, #list do
    if list[at] == wanted then return at end
  end
  return nil
end

-- `value` if it has the type of `default`. Saves come from anywhere.
function world.or_else(value, default)
  if type(value) == type(default) then return value end
  return default
end

local function whole_character(bytes)
  local lead, second = string.byte(bytes, 1, 2)
  local length = lead >= 240 and 4 or lead >= 224 and 3 or 2
  if lead < 194 or lead > 244 or #bytes < length then return "?" end
  local low = lead == 224 and 160 or lead == 240 and 144 or 128
  local high = lead == 237 and 159 or lead == 244 and 143 or 191
  if second < low or second > high then return "?" end
  return #bytes > length and string.sub(bytes, 1, length)
end

-- Short values that need no further look; scripts pass the same few again and again.
local known_valid, known_count = { [true] = true, [false] = true, [0] = true, [1] = true }, 0
world.known_valid = known_valid

-- Valid UTF-8. A script may cut a character in two here, which it cannot do in MoonSharp.
function world.valid_text(text)
  if known_valid[text] then return text end
  if not string.find(text, "^[\1-\127]*$") then
    text = string.gsub(text, "[\128-\255][\128-\191]*", whole_character)
  end
  if #text < 300 and known_count < 10000 then
    known_valid[text], known_count = true, known_count + 1
  end
  return text
end

return world
