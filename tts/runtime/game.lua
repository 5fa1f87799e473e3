-- One game as the runtime sees it: its rules, its bot and its table.lua, with defaults for
-- whatever table.lua leaves out. docs/designers/table-scripts.md describes each entry.
local codec = require("runtime.codec")
local data = require("data")
local lineup = require("runtime.lineup")

local rules = require("rules")(data.rules)
local game = require("table")(rules, data.table, lineup.colours)
game.rules = rules
game.think = require("bot")(rules, data.rules)

local defaults = { options = {}, house_rules = {}, has_secrets = true }

function defaults.record(_, random)
  return rules.new_record(random)
end

function defaults.public_record(record, state)
  return not rules.player(state) and record or nil
end

function defaults.together()
  return nil
end

function defaults.actors()
  return nil
end

function defaults.winners(state)
  local winner = rules.result(state).winner
  return { winner ~= 0 and winner or nil }, winner == 0 and "A draw" or nil
end

function defaults.opening()
  return {}
end

function defaults.forced(state)
  local legal = rules.legal(state)
  return #legal == 1 and legal[1] or nil
end

function defaults.reveals()
  return false
end

-- Data as a line of text, such as "hand: ace, king   score: 3".
local function listed(value, is_inner)
  if type(value) ~= "table" then
    return tostring(value)
  end
  local parts, is_list = {}, value[1] ~= nil
  for index, item in ipairs(value) do
    local text = listed(item, true)
    parts[index] = type(item) == "table" and "(" .. text .. ")" or text
  end
  for index, key in ipairs(is_list and {} or codec.sorted_keys(value)) do
    parts[index] = tostring(key) .. ": " .. listed(value[key], true)
  end
  return #parts == 0 and "none"
    or table.concat(parts, is_list and ", " or is_inner and "; " or "    ")
end

function defaults.status(position)
  local result = rules.result(position.state)
  local prompt = result and listed(result) or listed(rules.view(position.state, 0))
  return { stage = data.title, prompt = prompt, rows = {} }
end

function defaults.turn(position, seat)
  local choices = {}
  if position.acting[seat] then
    for index, move in ipairs(rules.legal(position.state)) do
      choices[index] = { label = move, intent = { seat = seat, move = move } }
    end
  end
  return { prompt = listed(rules.view(position.state, seat)), choices = choices }
end

for name, default in pairs(defaults) do
  if game[name] == nil then
    game[name] = default
  end
end

return game
