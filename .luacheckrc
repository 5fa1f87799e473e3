-- Settings for luacheck, which .ci/lint runs on all Lua.

local function names(text)
  local list = {}
  for name in text:gmatch("%S+") do list[#list + 1] = name end
  return list
end

-- The names below are those of Tabletop Simulator's scripting API, v14.0.3.
local functions = names([[
  addContextMenuItem addHotkey allowRewindStore broadcastToAll broadcastToColor chooseInHand
  chooseInHandOrCancel clearChooseInHand clearContextMenu clearHotkeys copy currentChooseInHand
  destroyObject flipTable getAllObjects getObjectFromGUID getObjects getObjectsWithAllTags
  getObjectsWithAnyTags getObjectsWithTag getSeatedPlayers group log logString logStyle paste
  printToAll printToColor sendExternalMessage setLookingForPlayers showHotkeyConfig spawnObject
  spawnObjectData spawnObjectJSON startLuaCoroutine storeRewindState stringColorToRGB
]])

local classes = names([[
  Backgrounds Color Global Grid Hands Info JSON Lighting MusicPlayer Notes Physics Player Tables
  Time Timer Turns UI Vector Wait WebRequest
]])

-- A script handles an event by defining a global function of its name.
local events = names([[
  filterObjectEnter filterObjectEnterContainer onBlindfold onChat onCollisionEnter onCollisionExit
  onCollisionStay onDestroy onDrop onExternalMessage onFixedUpdate onFlick onGroupSort onHover
  onLoad onNumberTyped onObjectCollisionEnter onObjectCollisionExit onObjectCollisionStay
  onObjectDestroy onObjectDrop onObjectEnterContainer onObjectEnterScriptingZone onObjectEnterZone
  onObjectFlick onObjectHover onObjectLeaveContainer onObjectLeaveScriptingZone onObjectLeaveZone
  onObjectLoopingEffect onObjectNumberTyped onObjectPageChange onObjectPeek onObjectPickUp
  onObjectRandomize onObjectRotate onObjectSearchEnd onObjectSearchStart onObjectSpawn
  onObjectStateChange onObjectTriggerEffect onPageChange onPeek onPickUp onPlayerAction
  onPlayerChangeColor onPlayerChangeTeam onPlayerChatTyping onPlayerConnect onPlayerDisconnect
  onPlayerHandChoice onPlayerPing onPlayerTurn onRandomize onRotate onSave onScriptingButtonDown
  onScriptingButtonUp onSearchEnd onSearchStart onStateChange onUpdate onZoneGroupSort
  tryObjectEnter tryObjectEnterContainer tryObjectRandomize tryObjectRotate tryObjectStateChange
  tryRandomize tryRotate tryStateChange
]])

stds.tts = { read_globals = functions, globals = events }
for _, name in ipairs(classes) do
  functions[name] = { other_fields = true, read_only = false }
end

-- Lua 5.2 without what MoonSharp, the interpreter in TTS, leaves out.
std = "lua52"
not_globals = names("debug dofile io load loadfile module package")
max_line_length = 120
codes = true
ignore = { "311" } -- `local x = nil` is deliberate: MoonSharp may not clear a bare `local x`
exclude_files = { ".venv", "node_modules", "output", "examples/*/output", "tests/stored" }

-- A mod's script. Buttons and the checker reach it through the globals that are named here.
files["tts"] = {
  std = "+tts",
  globals = { "PNP", "onFaultClick", "onPieceClick", "onScreenClick", "shuffleAndDeal" },
  read_globals = { string = { fields = { "unicode" } } },
}

-- Rules also run where there is no table, so they may use nothing of TTS.
local rules = { std = "lua52" }
files["tts/games"] = rules
files["tts/language"] = rules
files["examples/*/rules"] = rules
files["pnp/rules"] = { globals = { "PNP" } }
files["benchmarks"] = { globals = { "PLAY" } }
files["tests/games"] = { globals = { "DUEL", "PNP", "THINK" } }

-- The simulated table provides TTS's globals and must not lean on them itself.
files["pnp/simtable"] = { std = "lua52" }

-- The sandbox starts with the whole of Lua, and replaces parts of it.
files["pnp/lua/sandbox.lua"] = {
  new_globals = { "coroutine", "debug", "load", "os", "print", "string" },
}
