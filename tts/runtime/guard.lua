-- Every way into the script passes through here, so that an error pauses the game with an offer of
-- free play instead of stranding it.
local chat = require("runtime.chat")
local session = require("runtime.session")

local guard = {}

local TAB = "Errors"
local MOST_KEPT = 4000 -- letters of earlier errors

local function show_fault()
  UI.setAttribute("fault", "active", session.fault and "true" or "false")
  UI.setAttribute("fault-text", "text", chat.plain(session.fault or ""))
end

function guard.pause(message)
  if session.fault then
    return
  end
  session.fault = message
  print(chat.plain(message)) -- for the host, and for an editor that listens
  local moves = session.match and #session.match.moves or 0
  local earlier = (chat.read_tab(TAB) or ""):sub(1, MOST_KEPT)
  chat.write_tab(TAB, "After " .. moves .. " moves: " .. chat.plain(message) .. "\n\n" .. earlier)
  chat.announce("The script has paused. The notebook's " .. TAB .. " tab says why.")
  guard.when_screen_ready(show_fault)
end

function guard.resume()
  session.fault, session.unread = nil, nil
  show_fault()
end

function guard.wrap(work)
  return function(first, second, third)
    local worked, answer = pcall(work, first, second, third)
    if worked then
      return answer
    end
    guard.pause("Script error: " .. tostring(answer))
    return nil
  end
end

function guard.after_frames(frames, work)
  Wait.frames(guard.wrap(work), frames)
end

function guard.after_seconds(seconds, work)
  Wait.time(guard.wrap(work), seconds)
end

-- Runs `work` once `is_ready()`, or after about three seconds if it never is.
function guard.when(is_ready, work)
  local tries = 30
  local function try()
    tries = tries - 1
    if tries == 0 or is_ready() then
      work()
    else
      guard.after_seconds(0.1, try)
    end
  end
  try()
end

-- Changes made while TTS is still building the screen are lost.
function guard.when_screen_ready(work)
  guard.when(function()
    return not UI.loading
  end, work)
end

return guard
