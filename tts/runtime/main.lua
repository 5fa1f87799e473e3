-- The Global script of every game with rules. Nothing of TTS is called until it sends an event.
local actions = require("runtime.actions")
local director = require("runtime.director")
local game = require("runtime.game")
local guard = require("runtime.guard")
local self_test = require("runtime.self_test")
local session = require("runtime.session")

-- What `pnp check` and `pnp push` call from outside.
PNP = { rules = game.rules, think = game.think }

-- Abandons any game. Returns why the test cannot begin, if it cannot.
PNP.start_self_test = guard.wrap(function()
  guard.resume()
  session.free = false
  director.start_afresh()
  local refusal = actions.start_self_test()
  director.refresh()
  return refusal
end)

-- The report, or the error that has paused the script; nil while the test runs.
function PNP.self_test_report()
  return session.fault or session.test and session.test.finished and self_test.report() or nil
end

require("runtime.events")
