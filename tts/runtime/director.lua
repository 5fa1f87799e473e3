-- Keeps the table, the screen and the notebook in step with the session.
local autoplay = require("runtime.autoplay")
local game = require("runtime.game")
local guard = require("runtime.guard")
local hotseat = require("runtime.hotseat")
local notebook = require("runtime.notebook")
local panels = require("runtime.panels")
local pieces = require("runtime.pieces")
local seats = require("runtime.seats")
local self_test = require("runtime.self_test")
local session = require("runtime.session")
local stock = require("runtime.stock")

local director = {}

local INTERLUDE = 1.3 -- seconds

local scene = {}
local shown = {} -- { match, moves, interlude }: the moment that the scene is of
local is_laid = false -- if not, the table holds the leftovers of a load, a pause or free play
local finishing = nil -- the self-test whose last position is being compared
local repair_is_due = false

local function is_enforcing()
  return game.scene and not session.free and not session.fault
end

-- After a move, a game may show one scene for a moment before the position itself.
local function next_scene(match)
  local position = session.position()
  if shown.match ~= match or shown.moves ~= #match.moves or not is_laid then
    local is_next = is_laid and shown.match == match and shown.moves == #match.moves - 1
    local own = { match = match, moves = #match.moves }
    own.interlude = is_next and not session.test and game.interlude and game.interlude(position)
    shown = own
    if own.interlude then
      guard.after_seconds(INTERLUDE, function()
        own.interlude = nil
        director.refresh()
      end)
    end
  end
  return shown.interlude or game.scene(position)
end

local function set_table()
  if not is_enforcing() then
    return
  end
  stock.keep(session.match ~= nil)
  scene = session.match and next_scene(session.match) or {}
  if not is_laid then
    pieces.forget()
    pieces.inspect()
  end
  pieces.lay(scene, is_laid)
  is_laid = true
end

local function finish_test()
  local test = session.test
  if test and not test.finished and finishing ~= test and session.match:is_over() then
    finishing = test
    self_test.check(function()
      self_test.finish()
      director.refresh()
    end)
  end
end

-- Runs after every change of the session.
function director.refresh()
  if session.fault or session.free then
    director.start_afresh()
  end
  if game.has_secrets then
    seats.note_insiders()
  end
  set_table()
  if session.fault then
    return
  end
  guard.when_screen_ready(panels.show)
  notebook.update(session.match)
  hotseat.follow()
  if not session.free and not shown.interlude then
    autoplay.consider(director.refresh)
    finish_test()
  end
end

-- After an error, nothing that was under way can be trusted to finish.
function director.start_afresh()
  is_laid, finishing = false, nil
  autoplay.stop()
end

-- Puts right whatever has happened to the objects.
function director.repair()
  repair_is_due = false
  if is_enforcing() and is_laid then
    stock.keep(session.match ~= nil)
    pieces.inspect()
    pieces.lay(scene, false)
  end
end

-- Events come before their effects, and often several at once.
function director.repair_soon()
  if not repair_is_due then
    repair_is_due = true
    guard.after_frames(3, director.repair)
  end
end

return director
