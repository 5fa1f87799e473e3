-- The rules of a game that is written in the rules language. `data` is its program, and the
-- functions are those of WrittenRules in pnp/rules/language/model.py.
local H = require("language.engine.values")
local at = require("language.engine.state")
local memory = require("language.engine.memory")
local records = require("language.engine.records")
local turns = require("language.engine.turns")
local views = require("language.engine.views")
local words = require("language.engine.words")

local MODULES = { H, require("language.engine.cards"), require("language.engine.chance"), words, turns }

local function game_of(data)
  local nowhere = { at = 0, key = "", label = "", owner = 0, sight = 0, number = 0, row = 0, column = 0 }
  nowhere.slots, nowhere.neighbours = {}, {}
  local game = { data = data, zones = { [0] = nowhere }, zone_at = {}, owned = {}, functions = {}, blocks = {} }
  for player = 0, data.players[2] do game.owned[player] = {} end
  for _, zone in ipairs(data.zones) do
    game.zones[zone.at], game.zone_at[zone.key] = zone, zone.key ~= "" and zone.at or nil
    if zone.owner > 0 and zone.parent == 0 then table.insert(game.owned[zone.owner], zone.at) end
  end
  local helpers = {}
  for _, module in ipairs(MODULES) do
    for name, helper in pairs(module) do helpers[name] = helper end
  end
  data.code(game.functions, game.blocks, helpers, data.constants, game.zones)
  return game
end

return function(data)
  local game = game_of(data)
  local rules = {
    outline = data.outline, copy = at.copy, advance = turns.advance, alone = turns.alone,
    view = views.view, choice = views.choice, reveals = views.reveals,
  }

  -- Playing

  function rules.new_record(random, wishes)
    return at.attempt(function() return records.new_record(game, random, wishes or {}) end)
  end

  function rules.start(record)
    return at.attempt(records.start, game, record)
  end

  function rules.player(state)
    return state[at.MOVER] ~= 0 and state[at.MOVER] or nil
  end

  function rules.legal(state)
    local moves = { table.unpack(state[at.OFFERS]) }
    table.sort(moves, H.comes_before)
    return moves
  end

  function rules.apply(state, move)
    local after, reason = at.attempt(turns.advance, at.copy(state), tostring(move))
    if after then return after end
    return nil, reason ~= "" and reason or views.refusal(state, move)
  end

  function rules.result(state)
    local ending = state[at.ENDING]
    if not ending then return nil end
    local result = { winners = ending[1], scores = ending[2] or nil }
    for _, key in ipairs(data.left_out) do result[key] = nil end
    for _, each in ipairs(data.results) do
      result[each.name] = words.as_json(state, at.call(state, each.routine), each.kind, words.RULES)
    end
    result.winner = #ending[1] == 1 and ending[1][1] or 0
    return result
  end

  function rules.imagine(view, random)
    return memory.imagine(game, view, random)
  end

  function rules.standing(state)
    if #data.displays == 0 then return nil end
    return views.displays(state[at.TOGETHER] and turns.alone(state, 0) or state, 0)
  end

  -- For the table

  function rules.log(before, move, viewer)
    return views.log(before, move, assert(rules.apply(before, move)), viewer or 0)
  end

  function rules.opening(state, viewer)
    return views.said(state, viewer or 0)
  end

  function rules.describe(before, move)
    return table.concat(rules.log(before, move, 0), " ")
  end

  function rules.together(state)
    return state[at.TOGETHER] and state[at.TOGETHER].before[at.ACTORS] or nil
  end

  -- For bots and plug-ins

  -- Walk it with `ipairs` or `#`: it also has the moves as keys.
  function rules.moves(state)
    return state[at.OFFERS]
  end

  function rules.count(state)
    return #state[at.EVERYONE]
  end

  function rules.winners(state)
    return state[at.ENDING] and state[at.ENDING][1] or nil
  end

  local function for_each(state, routine)
    if routine == 0 then return nil end
    return H.map(state[at.EVERYONE], function(player) return at.call(state, routine, player) end)
  end

  function rules.scores(state)
    local final = state[at.ENDING] and state[at.ENDING][2]
    return final or for_each(state, data.score) or for_each(state, data.estimate)
  end

  function rules.merits(state)
    local scores = data.estimate == 0 and rules.scores(state)
    if not scores then return for_each(state, data.estimate) end
    return H.map(scores, function(score) return data.lowest_wins and 0 - score or score end)
  end

  function rules.evaluate(state, player)
    local merits, rivals = rules.merits(state), {}
    if not merits then return 0 end
    for other, merit in ipairs(merits) do
      if H.team(state, other) ~= H.team(state, player) then rivals[#rivals + 1] = merit end
    end
    local lead = merits[player] - H.highest(state, rivals)
    return lead / (math.abs(lead) + 5)
  end

  function rules.value(state, name, me, ...)
    return at.call(state, data.exposed[name], me or 0, ...)
  end

  local values, columns = {}, { id = at.ID, name = at.NAME, card = at.KEY, deck = at.DECK, label = at.LABEL }
  for _, variable in ipairs(data.variables) do
    values[variable.name], values[(variable.name:gsub("%-", "_"))] = variable.at, variable.at
  end
  for index, column in ipairs(data.columns) do
    columns[column.name] = columns[column.name] or at.LABEL + index
  end

  function rules.get(state, name, owner)
    return state[values[name] + (owner or 0)]
  end

  function rules.zone(key)
    return game.zone_at[key]
  end

  function rules.cards_in(state, key)
    return state[game.zone_at[key]]
  end

  function rules.cell(state, card, column)
    if column == "side" then return state[card + at.SIDE] end
    return state[at.ROWS][card][columns[column]]
  end

  return rules
end
