-- Moving cards, and keeping track of who knows them.
local H = require("language.engine.values")
local at = require("language.engine.state")

local GAME, WHERE, KNOWN, POOL, SHOWN, SIDE = at.GAME, at.WHERE, at.KNOWN, at.POOL, at.SHOWN, at.SIDE
local ALL, fault, band, bor = at.ALL, at.fault, bit32.band, bit32.bor
local cards = {}

function cards.owner(s, card)
  return s[card + SIDE] ~= 0 and s[card + SIDE] or s[GAME].zones[s[card + WHERE]].owner
end

function cards.controller(s, card, actor)
  local owner = cards.owner(s, card)
  return owner ~= 0 and owner or actor ~= 0 and actor or 1
end

function cards.all_cards(s)
  return s[at.SETUP].cards
end

local function gathered(s, zones)
  local result, count = {}, 0
  for index = 1, #zones do
    local held = s[zones[index]]
    for place = 1, #held do result[count + place] = held[place] end
    count = count + #held
  end
  return result
end

function cards.owned(s, player)
  return gathered(s, s[GAME].owned[player])
end

function cards.cards_of(s, zones, line)
  local result = {}
  for index = 1, #H.walk(s, zones, line) do
    result = H.short(s, H.with(result, s[zones[index]]), line)
  end
  return result
end

function cards.look(s, list, player)
  for index = 1, player ~= 0 and #list or 0 do
    local card = list[index]
    if card ~= 0 then s[card + KNOWN] = bor(s[card + KNOWN], 2 ^ player) end
  end
  return list
end

function cards.show(s, list)
  for index = 1, #list do
    local card = list[index]
    if card ~= 0 then s[card + KNOWN], s[card + SHOWN] = ALL, true end
  end
end

function cards.revealed(s, card, line)
  if card == 0 then fault(s, line, "there is no card here whose words could be done") end
  s[card + KNOWN] = ALL
  return card
end

function cards.confuse(s, list, blind)
  local pools, count = {}, 0
  for _, card in ipairs(list) do
    local pool = s[card + KNOWN] == ALL and 0 or s[card + POOL]
    count, pools[pool] = count + (pools[pool] and 0 or 1), true
  end
  if count > 1 or pools[0] then
    local pool = s[at.POOLS] + 1
    s[at.POOLS], pools[0] = pool, false
    for _, card in ipairs(s[at.SETUP].cards) do
      if pools[s[card + POOL]] then s[card + POOL] = pool end
    end
    for _, card in ipairs(list) do s[card + POOL] = pool end
  end
  for _, card in ipairs(list) do s[card + KNOWN] = band(s[card + KNOWN], ALL - blind) end
end

local function arrive(s, card, zone)
  s[card + WHERE] = zone.at
  if zone.showing ~= 0 and s[GAME].functions[zone.showing](s, card) then
    s[card + KNOWN], s[card + SHOWN] = ALL, true
  else
    s[card + KNOWN], s[card + SHOWN] = bor(s[card + KNOWN], zone.sight), false
  end
end
cards.arrive = arrive

local function put(s, zone, list)
  s[zone.at] = list
  if zone.parent ~= 0 then s[zone.parent] = gathered(s, s[GAME].zones[zone.parent].slots) end
end
cards.put = put

function cards.not_shown(s, list)
  return H.filter(list, function(card) return not s[card + SHOWN] end)
end

local function leave(s, card, source, target, me, line, alone)
  if s[at.TOGETHER] and source.owner ~= me then
    fault(s, line, "in a step made at once, a player may move only their own cards")
  end
  if alone and source.loose and source.sight ~= 0 and not s[card + SHOWN] then
    local blind = ALL - bor(source.sight, target.sight)
    local rest = blind ~= 0 and cards.not_shown(s, s[source.at]) or {}
    if #rest > 1 then cards.confuse(s, rest, blind) end
  end
end

-- Why a card cannot go to this zone; or nil and the zone or slot that it would lie in.
function cards.landing(s, zone)
  local zones = s[GAME].zones
  local target = zones[zone]
  if target.key == "" then return "there is no zone to move this card to" end
  for _, slot in ipairs(target.slots) do
    if #s[slot] == 0 then return nil, zones[slot] end
  end
  return #target.slots > 0 and "`" .. target.key .. "` has no empty slot" or nil, target
end

local function move(s, card, zone, me, under, line, in_company)
  if card == 0 then fault(s, line, "there is no card to move; its pile may be empty") end
  local source = s[GAME].zones[s[card + WHERE]]
  local problem, target = cards.landing(s, zone)
  if problem then fault(s, line, problem) end
  leave(s, card, source, target, me, line, not in_company)
  local rest = { table.unpack(s[source.at]) }
  table.remove(rest, rest[#rest] == card and #rest or H.position(s, rest, card))
  put(s, source, rest)
  local pile = { table.unpack(s[target.at]) }
  table.insert(pile, under and 1 or #pile + 1, card)
  put(s, target, pile)
  if not (source.sides and target.sides) then s[card + SIDE] = target.sides and me or 0 end
  arrive(s, card, target)
end
cards.move = move

function cards.move_all(s, list, zone, me, under, line)
  local source = #list > 0 and s[s[list[1] + WHERE]] or list
  local is_whole = #source == #list
  for index = 1, is_whole and source ~= list and #source or 0 do
    is_whole = is_whole and H.has(list, source[index])
  end
  for index = 1, #list do move(s, list[index], zone, me, under, line, is_whole) end
end

function cards.swap(s, one, other, me, line)
  if one == 0 or other == 0 then fault(s, line, "there is no card to swap") end
  local here, there = s[GAME].zones[s[one + WHERE]], s[GAME].zones[s[other + WHERE]]
  leave(s, one, here, there, me, line, true)
  leave(s, other, there, here, me, line, true)
  local function traded(card)
    return card == one and other or card == other and one or card
  end
  put(s, here, H.map(s[here.at], traded))
  if there ~= here then put(s, there, H.map(s[there.at], traded)) end
  local side = s[one + SIDE]
  s[one + SIDE] = s[other + SIDE]
  s[other + SIDE] = side
  arrive(s, one, there)
  arrive(s, other, here)
end

return cards
