-- What a player remembers of a state, and states that fit it.
local H = require("language.engine.values")
local at = require("language.engine.state")
local cards = require("language.engine.cards")
local chance = require("language.engine.chance")
local records = require("language.engine.records")
local turns = require("language.engine.turns")
local words = require("language.engine.words")

local SPOT = 10000
local memory = {}

function memory.open_zones(s)
  local count = #s[at.EVERYONE]
  return H.filter(s[at.GAME].data.zones, function(zone)
    return zone.key ~= "" and #zone.slots == 0 and zone.owner <= count
  end)
end

local function has_bit(mask, viewer)
  return bit32.band(mask, 2 ^ viewer) ~= 0
end

function memory.sight(s, viewer)
  local setup, zones = s[at.SETUP], s[at.GAME].zones
  local codes, orders, spots, taken = {}, {}, { [0] = 0 }, {}
  local sight = { codes = codes, unseen = {} }
  local unknown = H.filter(setup.cards, function(card) return not has_bit(s[card + at.KNOWN], viewer) end)
  local pools, numbers = H.distinct(s, H.map(unknown, function(card) return s[card + at.POOL] end)), {}
  table.sort(pools, function(a, b) return a < b end)
  for number, pool in ipairs(pools) do numbers[pool], sight.unseen[number] = number, {} end
  for _, card in ipairs(setup.cards) do codes[card] = setup.first_copy[card] end
  for _, card in ipairs(unknown) do
    table.insert(sight.unseen[numbers[s[card + at.POOL]]], codes[card])
    codes[card] = 0 - numbers[s[card + at.POOL]]
  end

  function sight.order(zone)
    if not zone.loose or has_bit(zone.sight, viewer) then return s[zone.at] end
    orders[zone.at] = orders[zone.at] or H.ordered(s, s[zone.at], function(card)
      local code = codes[card]
      return 2 * (code < 0 and 1e9 - code or code) + (s[card + at.SHOWN] and 1 or 0)
    end)
    return orders[zone.at]
  end

  function sight.spot(card)
    if not spots[card] then
      local zone = zones[s[card + at.WHERE]]
      local order, base = sight.order(zone), zone.at * SPOT
      local index = codes[card] > 0 and H.position(s, order, card) or #order
      while codes[card] < 0 and (codes[order[index]] ~= codes[card] or taken[base + index]) do
        index = index - 1
      end
      spots[card], taken[base + index] = base + index, true
    end
    return spots[card]
  end

  function sight.kept(value, kind)
    if kind == "card" then return sight.spot(value) end
    local item = at.item_of(kind)
    return item and H.map(value, function(each) return sight.kept(each, item) end) or value
  end

  return sight
end

function memory.owners(s, variable)
  return variable.each == "player" and s[at.EVERYONE] or variable.each == "" and { 0 } or {}
end

function memory.sees(variable, owner, viewer)
  return has_bit(variable.sights[math.max(owner, 1)], viewer)
end

local function marks_of(data)
  local own = { { at = at.SHOWN, kind = "flag", start = false }, { at = at.SIDE, kind = "player", start = 0 } }
  return H.with(own, H.filter(data.variables, function(variable) return variable.each == "card" end))
end

-- Whether a value differs from the one that it starts as.
function memory.differs(value, start)
  if type(value) ~= "table" then return value ~= start end
  for index = 1, math.max(#value, #start) do
    if value[index] ~= start[index] then return true end
  end
  return false
end

local function kept_frame(s, frame, sight, viewer)
  local described, held = s[at.GAME].data.frames[frame[1]], { frame[1] }
  for index = 1, #described.kinds do held[index + 1] = frame[index + 2] end
  for _, guarded in ipairs(described.guarded) do
    local lacking = H.filter(held[guarded[2] + 1], function(need)
      return need >= 0 and not words.knows(s, viewer, need) or need < 0 and viewer + need ~= 0
    end)
    held[guarded[2] + 1] = #lacking > 0 and { 0 } or {}
    if #lacking > 0 then held[guarded[1] + 1] = guarded[3] end
  end
  for index, kind in ipairs(described.kinds) do held[index + 1] = sight.kept(held[index + 1], kind) end
  return held
end

function memory.remember(s, viewer)
  local sight, data = memory.sight(s, viewer), s[at.GAME].data
  local kept = {
    zones = {}, unseen = sight.unseen, values = {}, frames = {}, marks = {}, players = s[at.PLAYERS],
    actors = s[at.ACTORS] or {}, ending = s[at.ENDING] or {}, brought = s[at.SETUP].brought,
  }
  for _, variable in ipairs(data.variables) do
    for _, owner in ipairs(memory.owners(s, variable)) do
      local value = variable.start
      if memory.sees(variable, owner, viewer) then value = s[variable.at + owner] end
      kept.values[#kept.values + 1] = sight.kept(value, variable.kind)
    end
  end
  local frame, marks = s[at.FRAME], marks_of(data)
  while frame do
    kept.frames[#kept.frames + 1] = kept_frame(s, frame, sight, viewer)
    frame = frame[2]
  end
  for index, zone in ipairs(memory.open_zones(s)) do
    kept.zones[index] = H.map(sight.order(zone), function(card)
      for number, mark in ipairs(marks) do
        if memory.differs(s[card + mark.at], mark.start) then
          table.insert(kept.marks, { sight.spot(card), number - 1, sight.kept(s[card + mark.at], mark.kind) })
        end
      end
      return sight.codes[card]
    end)
  end
  return kept
end

local function unseen_card(s, pool, zone, random)
  local fitting = {}
  for index = 1, zone.showing ~= 0 and #pool or 0 do
    if not s[at.GAME].functions[zone.showing](s, pool[index]) then fitting[#fitting + 1] = index end
  end
  return table.remove(pool, #fitting > 0 and fitting[random(#fitting)] or random(#pool))
end

local function deal(s, kept, viewer, random)
  local size, taken, zones = #s[at.GAME].data.card_blank, {}, memory.open_zones(s)
  local unseen = H.map(kept.unseen, function(pool) return { table.unpack(pool) } end)
  s[at.POOLS] = #unseen
  local function fill(zone, codes)
    cards.put(s, zone, H.map(codes, function(code)
      local first = code < 0 and unseen_card(s, unseen[0 - code], zone, random) or code
      local card = first + (taken[first] or 0) * size
      taken[first], s[at.POOLS] = (taken[first] or 0) + 1, s[at.POOLS] + (code > 0 and 1 or 0)
      s[card + at.WHERE] = zone.at
      s[card + at.KNOWN] = code > 0 and bit32.bor(zone.sight, 2 ^ viewer) or zone.sight
      s[card + at.POOL] = code > 0 and s[at.POOLS] or 0 - code
      return card
    end))
  end
  for pass = 1, 2 do
    for index, zone in ipairs(zones) do
      if (zone.showing ~= 0) == (pass == 1) then fill(zone, kept.zones[index]) end
    end
  end
end

local function restored(s, value, kind)
  if kind == "card" then return value ~= 0 and s[math.floor(value / SPOT)][value % SPOT] or 0 end
  local item = at.item_of(kind)
  return item and H.map(value, function(each) return restored(s, each, item) end) or value
end

-- Plays a step made at once up to the view's mover: the viewer's moves, and random ones for others.
local function catch_up(s, view, random)
  local before, own, made = s[at.TOGETHER].before, view.memory.moves, 0
  while s[at.TOGETHER] and s[at.TOGETHER].before == before do
    local move = s[at.MOVER] == view.player and own[made + 1] or nil
    if not move and view.mover > 0 and s[at.MOVER] >= view.mover then break end
    made = made + (move and 1 or 0)
    if not (move and (s[at.OFFERS][move] or s[at.BY_HAND])) then
      move = s[at.OFFERS][random(#s[at.OFFERS])]
    end
    turns.advance(s, move)
  end
  return s
end

function memory.imagine(game, view, random)
  local kept, data = view.memory, game.data
  local s = at.copy(records.setup_of(game, view.players, kept.brought, view.names).blank)
  deal(s, kept, view.player, random)
  local count, marks, frame = 0, marks_of(data), false
  for _, variable in ipairs(data.variables) do
    for _, owner in ipairs(memory.owners(s, variable)) do
      count = count + 1
      s[variable.at + owner] = restored(s, kept.values[count], variable.kind)
    end
  end
  for _, entry in ipairs(kept.marks) do
    local card, mark = restored(s, entry[1], "card"), marks[entry[2] + 1]
    s[card + mark.at] = restored(s, entry[3], mark.kind)
    if mark.at == at.SHOWN then s[card + at.KNOWN] = at.ALL end
  end
  for index = #kept.frames, 1, -1 do
    local held = kept.frames[index]
    frame = { held[1], frame }
    for place, kind in ipairs(data.frames[held[1]].kinds) do
      frame[place + 2] = restored(s, held[place + 1], kind)
    end
  end
  s[at.PLAYERS], s[at.RANDOM] = kept.players, random(chance.MODULUS - 1)
  s[at.ENDING] = #kept.ending > 0 and kept.ending
  if not kept.moves then return at.resume(s, frame) end
  at.resume(s, turns.begin_together(s, kept.actors, frame, 0))
  return s[at.TOGETHER] and catch_up(s, view, random) or s
end

return memory
