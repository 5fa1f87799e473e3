-- Strips a fresh interpreter down to what Tabletop Simulator offers, and returns the functions
-- that the host keeps for itself.

local TICK = 10000 -- instructions between looks at the budget
local sethook, load, error, pcall, xpcall = debug.sethook, load, error, pcall, xpcall
local create, resume = coroutine.create, coroutine.resume
local type, setmetatable, rawget, rawset = type, setmetatable, rawget, rawset
local budget, spent = math.huge, 0

local getinfo = debug.getinfo
local HOST = getinfo(1, "S").source

local function tick()
  spent = spent + TICK
  if spent > budget and getinfo(2, "S").source ~= HOST then
    sethook(tick, "", 1) -- fail at every instruction, so that no pcall can carry on
    error("the script ran too long; it may be in an endless loop", 2)
  end
end

-- A hook belongs to one coroutine.
function coroutine.create(body)
  local thread = create(body)
  sethook(thread, tick, "", TICK)
  return thread
end

local function unwrapped(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

local hooked = coroutine.create
function coroutine.wrap(body)
  local thread = hooked(body)
  return function(...) return unwrapped(resume(thread, ...)) end
end

-- A script that caught this error and tried again would collect all garbage at every attempt.
local function unless_out_of_memory(ok, ...)
  if not ok and ... == "not enough memory" then error(..., 0) end
  return ok, ...
end

function coroutine.resume(...) return unless_out_of_memory(resume(...)) end
function _G.pcall(...) return unless_out_of_memory(pcall(...)) end

-- Hooks are off in the handler of a hook's error, and in finalisers, which MoonSharp lacks.
function _G.xpcall(body, handler, ...)
  return unless_out_of_memory(xpcall(body, function(message)
    if spent > budget then return message end
    return handler(message)
  end, ...))
end

function _G.setmetatable(object, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then rawset(meta, "__gc", nil) end
  return setmetatable(object, meta)
end

for name in ("debug dofile io load loadfile loadstring module package python require"):gmatch("%a+") do
  _G[name] = nil
end
string.dump = nil
os = { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time }
print = function() end

local function compile(source, name)
  local chunk, message = load(source, "=" .. name, "t")
  if not chunk then error(message, 0) end
  return chunk
end

local function finished(...)
  budget = math.huge
  sethook()
  return ...
end

-- Calls `body` within a budget, and gives pcall's values.
local function call(instructions, body, ...)
  budget, spent = instructions, 0
  sethook(tick, "", TICK)
  return finished(pcall(body, ...))
end

return compile, call, function() return spent end, { load = load, getinfo = getinfo }
