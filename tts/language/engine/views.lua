-- A state as the table and the players read it: views, the open choice, and the log.
local H = require("language.engine.values")
local at = require("language.engine.state")
local memory = require("language.engine.memory")
local turns = require("language.engine.turns")
local words = require("language.engine.words")

local as_json, sentence, translated = words.as_json, words.sentence, words.translated
local MOST_LISTED = 13
local views = {}

function views.displays(state, viewer)
  local s, game, values = at.copy(state), state[at.GAME], {}
  s[at.DETAIL] = true
  for _, each in ipairs(game.data.displays) do
    if each.each ~= "" then
      local owners = each.zone ~= "" and game.zones[game.zone_at[each.zone]].slots or s[at.EVERYONE]
      local found = H.map(owners, function(one) return at.call(s, each.routine, one) end)
      values[each.name] = as_json(s, found, "list of " .. each.kind, viewer)
    else
      values[each.name] = as_json(s, at.call(s, each.routine), each.kind, viewer)
    end
  end
  return values
end

local function zones_of(s, viewer)
  local sight, zones = memory.sight(s, viewer), {}
  local marks = H.filter(s[at.GAME].data.variables, function(variable) return variable.each == "card" end)
  local function entry_of(card)
    local code, row = sight.codes[card], s[at.ROWS][card]
    local entry = code > 0 and { id = row[at.ID], card = row[at.KEY], n = code } or { pool = 0 - code }
    entry.shown = s[card + at.SHOWN] or nil
    entry.side = s[card + at.SIDE] ~= 0 and s[card + at.SIDE] or nil
    for _, mark in ipairs(marks) do
      if memory.differs(s[card + mark.at], mark.start) then
        entry[(mark.name:gsub("%-", "_"))] = as_json(s, s[card + mark.at], mark.kind, viewer)
      end
    end
    return entry
  end
  for _, zone in ipairs(memory.open_zones(s)) do zones[zone.key] = H.map(sight.order(zone), entry_of) end
  return zones
end

local function value_of(s, variable, viewer)
  local values = H.map(memory.owners(s, variable), function(owner)
    if not memory.sees(variable, owner, viewer) then return "?" end
    return as_json(s, s[variable.at + owner], variable.kind, viewer)
  end)
  return variable.each ~= "" and values or values[1]
end

function views.view(state, player)
  local viewer = H.has(state[at.EVERYONE], player) and player or 0
  local s = state[at.TOGETHER] and turns.alone(state, viewer) or state
  local seen = {
    player = viewer, players = #s[at.EVERYONE], mover = state[at.MOVER],
    out = H.filter(s[at.EVERYONE], function(each) return not H.has(s[at.PLAYERS], each) end),
    options = {}, settings = {}, names = s[at.SETUP].names,
    zones = zones_of(s, viewer), values = views.displays(s, viewer),
  }
  for _, variable in ipairs(s[at.GAME].data.variables) do
    if variable.role == "house rule" then
      seen.options[#seen.options + 1] = s[variable.at] and variable.key or nil
    elseif variable.role == "setting" then
      seen.settings[variable.key] = s[variable.at]
    elseif variable.each ~= "card" then
      seen.values[variable.name] = value_of(s, variable, viewer)
    end
  end
  if not s[at.TOGETHER] then
    seen.memory = memory.remember(s, viewer)
    return seen
  end
  local before = at.copy(s[at.TOGETHER].before)
  for _, card in ipairs(s[at.SETUP].cards) do
    before[card + at.KNOWN] = bit32.bor(before[card + at.KNOWN], bit32.band(s[card + at.KNOWN], 2 ^ viewer))
  end
  seen.together, seen.memory = before[at.ACTORS], memory.remember(before, viewer)
  seen.memory.moves = H.map(s[at.TOGETHER].moves, function(made) return made[2] end)
  return seen
end

local function detail_of(state)
  local s, detail = at.copy(state), { options = {} }
  s[at.DETAIL] = detail
  at.resume(s, s[at.FRAME])
  return detail
end

local function label_of(s, option, values, reader, before)
  local parts = {}
  for index, part in ipairs(option.parts) do
    parts[index] = words.in_words(s, values[index], part.kind, reader, before)
  end
  local said = table.concat(parts, ", ")
  return translated(s, option.verb) .. (said ~= "" and " " .. said or "")
end

local function part_of(s, described, value, sight)
  local kind, zones = described.kind, s[at.GAME].zones
  local part = { name = described.name, kind = kind, label = words.in_words(s, value, kind, s[at.MOVER]) }
  if kind == "card" then
    local row, zone = s[at.ROWS][value], zones[s[value + at.WHERE]]
    part.id, part.card, part.zone = row[at.ID], row[at.KEY], zone.key
    part.index = H.position(s, sight.order(zone), value)
  elseif kind == "zone" then
    part.zone = zones[value].key
  else
    part.value = value
  end
  return part
end

local function verbs_of(options)
  local legal = H.filter(options, function(option) return not option.reason end)
  return H.distinct(nil, H.map(legal, function(option) return option.verb end))
end

function views.choice(s)
  local mover = s[at.MOVER]
  if mover == 0 then return nil end
  local detail, sight = detail_of(s), memory.sight(s, mover)
  local options = H.map(detail.options, function(noted)
    local option, parts = s[at.GAME].data.options[noted.option], {}
    for index, described in ipairs(option.parts) do
      parts[index] = part_of(s, described, noted.values[index], sight)
    end
    local label = noted.label and sentence(s, noted.label, mover) or label_of(s, option, noted.values, mover)
    return {
      move = noted.move, verb = option.verb, label = H.capital(s, label), parts = parts,
      reason = noted.reason and sentence(s, noted.reason, mover) or nil,
    }
  end)
  local verbs = H.distinct(s, H.map(verbs_of(options), function(verb) return translated(s, verb) end))
  local by_hand = s[at.BY_HAND] and translated(s, s[at.BY_HAND]) or nil
  local prompt = by_hand or H.capital(s, words.listed(verbs, translated(s, "or"))) .. "."
  local waiting = "Player " .. mover .. " " .. translated(s, "is to move.")
  return {
    player = mover, line = detail.line, options = options, by_hand = by_hand,
    prompt = detail.asking and sentence(s, detail.asking, mover) or prompt,
    waiting = detail.telling and sentence(s, detail.telling, 0) or waiting,
  }
end

local function next_words(options, start)
  local fitting = H.filter(options, function(option) return option.move:sub(1, #start) == start end)
  return H.distinct(nil, H.map(fitting, function(option) return option.move:match("[^ ]*", #start + 1) end))
end

function views.refusal(s, move)
  local choice = views.choice(s)
  if not choice then return s[at.ENDING] and "the game is over" or "that player has finished this step" end
  for _, option in ipairs(choice.options) do
    if option.move == move then return option.reason end
  end
  local start = move:sub(1, 200) .. " "
  local others = next_words(choice.options, start)
  while #others == 0 do
    repeat start = start:sub(1, -2) until start == "" or start:sub(-1) == " "
    others = next_words(choice.options, start)
  end
  local listed = table.concat(H.first_few(s, others, MOST_LISTED), ", ") .. (#others > MOST_LISTED and ", ..." or "")
  local place = start ~= "" and "after `" .. start:sub(1, -2) .. "` comes" or "a move starts with"
  return "Player " .. s[at.MOVER] .. " has no such move: " .. place .. " one of " .. listed .. ". " .. choice.prompt
end

function views.said(s, viewer, before)
  local read = H.filter(s[at.LOG], function(line) return line[1] == 0 or line[1] == viewer end)
  return H.map(read, function(line) return sentence(s, line[2], viewer, before) end)
end

function views.log(before, move, after, viewer)
  local mover, lines = before[at.MOVER], views.said(after, viewer, before)
  local found = H.filter(detail_of(before).options, function(each)
    return each.move == move and not each.reason
  end)[1]
  local option = found and before[at.GAME].data.options[found.option] or {}
  if viewer ~= mover and (before[at.TOGETHER] or option.secret) then
    table.insert(lines, 1, "Player " .. mover .. " " .. translated(before, "has chosen."))
  elseif not option.says then
    local label = found and label_of(after, option, found.values, viewer, before) or move
    table.insert(lines, 1, "Player " .. mover .. ": " .. label .. ".")
  end
  return lines
end

function views.reveals(before, after)
  for _, card in ipairs(after[at.SETUP].cards) do
    if bit32.band(after[card + at.KNOWN], at.ALL - before[card + at.KNOWN]) ~= 0 then return true end
  end
  for key, count in pairs(after[at.USED]) do
    if before[at.USED][key] ~= count then return true end
  end
  return false
end

return views
