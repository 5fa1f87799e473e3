-- Faults in scripts, and the parts of them that could not be checked.

local world = require("world")

local MAX_FAULTS = 100
local report = { faults = {}, unchecked = {}, traps = {} }
report.running = nil -- the script that TTS has called, if any

local seen = {}
local refusal = nil -- the last error that `refuse` raised, which is already on record

function report.not_checked(what)
  if seen[what] then return end
  seen[what] = true
  report.unchecked[#report.unchecked + 1] = what
end

-- Something that TTS allows, but is reported to handle badly.
function report.trap(what)
  if seen[what] or #report.traps >= MAX_FAULTS then return end
  seen[what] = true
  report.traps[#report.traps + 1] = what
end

-- The running script got a made-up answer, so what it does wrong from now on proves nothing.
function report.misled(what)
  report.not_checked(what)
  if report.running then report.running.misled = true end
end

local function record(message, script, line)
  message = world.valid_text(string.sub(message, 1, 500))
  local key = script .. ":" .. tostring(line) .. ":" .. message
  if seen[key] or #report.faults >= MAX_FAULTS then return end
  seen[key] = true
  report.faults[#report.faults + 1] = { message, script, line or false }
end

local function is_script(source)
  return source == "Global" or string.find(source, "^object ") ~= nil
end

local function caller()
  for level = 3, 40 do
    local frame = world.getinfo(level, "Sl")
    if not frame then break end
    if is_script(frame.short_src) then return frame.short_src, frame.currentline end
  end
  return report.running and report.running.name or "Global", nil
end

-- Records a fault and carries on. Without `script`, it is where the running script stands.
function report.fault(message, script, line)
  if not script then
    script, line = caller()
  end
  record(message, script, line)
  return script, line
end

-- Records a fault, which no pcall can hide, and raises it in the script.
function report.refuse(message)
  if report.running and report.running.misled then error(message, 0) end
  local script, line = report.fault(message)
  refusal = string.format("%s:%d: %s", script, line or 0, message)
  error(refusal, 0)
end

-- An error that has reached TTS.
function report.uncaught(message, script)
  message = type(message) == "string" and message or "an error that is not text"
  if refusal and string.find(message, refusal, 1, true) then return end
  if script.misled then
    return report.not_checked("what " .. script.name .. " does with a result that is not simulated")
  end
  local source, line, rest = string.match(message, "^([^:\n]+):(%d+): (.*)")
  if source and is_script(source) then return record(rest, source, tonumber(line)) end
  local name, at = caller()
  record(rest or message, at and name or script.name, at)
end

-- "; did you mean ...?" among the keys of some tables, or nothing.
function report.near_miss(word, ...)
  local names = {}
  for _, choices in ipairs({ ... }) do
    for name in next, choices do
      if type(name) == "string" then names[#names + 1] = name end
    end
  end
  table.sort(names)
  return world.suggest(world.valid_text(tostring(word)), table.concat(names, " "))
end

return report
