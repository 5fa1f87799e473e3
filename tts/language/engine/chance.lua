-- Shuffles, picks and rolls: from the record where it lists them, and else from its seed.
local H = require("language.engine.values")
local at = require("language.engine.state")
local cards = require("language.engine.cards")

local MODULUS, RANDOM, ALL = 2147483647, at.RANDOM, at.ALL
local chance = { MODULUS = MODULUS }

-- In two halves, so that no product passes what a Lua number holds exactly.
local function times(a, b)
  return (a * math.floor(b / 65536) % MODULUS * 65536 + a * (b % 65536)) % MODULUS
end

function chance.seeded(seed)
  local x = (seed % (MODULUS - 1) + 1013904223) % (MODULUS - 1) + 1
  local square = times(x, x)
  return times(times(square, square), x)
end

local function use(s, key, line)
  if s[at.TOGETHER] then
    at.fault(s, line, "nothing is left to chance in a step made at once; do this before it")
  end
  local used = {}
  for other, count in pairs(s[at.USED]) do used[other] = count end
  used[key] = (used[key] or 0) + 1
  s[at.USED] = used
  return used[key] - 1
end

local function at_random(s, list, count)
  local items, state = { table.unpack(list) }, s[RANDOM]
  for index = 1, state ~= 0 and count or 0 do
    state = state * 16807 % MODULUS
    local other = index + state % (#items - index + 1)
    local item = items[other]
    items[other] = items[index]
    items[index] = item
  end
  s[RANDOM] = state
  return H.first_few(s, items, count)
end

local function spelt(s, list, kind)
  return H.map(list, function(item)
    if kind == "card" then return s[at.ROWS][item][at.ID] end
    return kind == "zone" and s[at.GAME].zones[item].key or item
  end)
end

local function listed(given, items, names, count, key)
  local left = {}
  for index = #items, 1, -1 do
    left[names[index]] = left[names[index]] or {}
    table.insert(left[names[index]], items[index])
  end
  local wrong = "`" .. key .. "` does not fit this game"
  if type(given) ~= "table" or #given ~= count then at.refuse(wrong) end
  return H.map(given, function(name)
    if not left[name] or #left[name] == 0 then at.refuse(wrong) end
    return table.remove(left[name])
  end)
end

local function drawn(s, items, wanted, key, kind, line, owner)
  local is_first, count = use(s, key .. " " .. owner, line) == 0, math.abs(wanted)
  H.walk(s, items, line)
  local given = is_first and s[at.RECORD][key] or nil
  if owner > 0 and type(given) == "table" then
    given = type(given[owner]) == "table" and #given[owner] > 0 and given[owner] or nil
  end
  local chosen = at_random(s, items, count)
  if given ~= nil then
    chosen = listed(wanted < 0 and { given } or given, items, spelt(s, items, kind), count, key)
  elseif s[RANDOM] == 0 and #items > 1 and count > 0 then
    local lacking = is_first and "has no `" or "cannot list a second `"
    at.refuse("the record " .. lacking .. key .. "`; add it, or a `seed` to draw it from")
  end
  local written = s[at.WRITTEN]
  if written and not is_first then
    written.seed = true
  elseif written and owner > 0 then
    written[key] = written[key] or {}
    for player = #written[key] + 1, owner do written[key][player] = {} end
    written[key][owner] = spelt(s, chosen, kind)
  elseif written then
    written[key] = wanted < 0 and spelt(s, chosen, kind)[1] or spelt(s, chosen, kind)
  end
  return chosen
end

function chance.shuffle(s, place, key, line)
  local zone, blank = s[at.GAME].zones[place], s[at.GAME].data.card_blank
  if zone.key == "" or #zone.slots > 0 then
    at.fault(s, line, "only one zone or one slot can be shuffled")
  end
  local list = H.backwards(s, s[place])
  list = H.backwards(s, drawn(s, list, #list, key ~= "" and key or zone.name, "card", line, zone.owner))
  cards.put(s, zone, list)
  for _, card in ipairs(list) do
    for index = at.MARKS - at.WHERE + 1, #blank do s[card + at.WHERE + index - 1] = blank[index] end
    cards.arrive(s, card, zone)
  end
  local hidden = cards.not_shown(s, list)
  if zone.sight ~= ALL and #hidden > 1 then cards.confuse(s, hidden, ALL - zone.sight) end
end

local function pick(s, items, count, key, kind, line)
  if math.abs(count) > #items then
    at.fault(s, line, "this picks " .. math.abs(count) .. " out of " .. #items)
  end
  local chosen = drawn(s, items, count, key, kind, line, 0)
  local function sight(card)
    return s[at.GAME].zones[s[card + at.WHERE]].sight
  end
  local hidden = H.filter(kind == "card" and H.distinct(s, items) or {}, function(card)
    return card ~= 0 and sight(card) ~= ALL and not s[card + at.SHOWN]
  end)
  if #hidden > 1 then
    cards.confuse(s, hidden, ALL)
    for _, card in ipairs(hidden) do s[card + at.KNOWN] = sight(card) end
  end
  return chosen
end

function chance.pick(s, items, count, key, kind, line)
  return pick(s, items, math.max(0, count), key, kind, line)
end

function chance.pick_one(s, items, key, kind, line)
  return pick(s, items, -1, key, kind, line)[1]
end

function chance.roll(s, faces, key, line)
  local used, rolls = use(s, key, line), s[at.RECORD][key] or {}
  s[RANDOM] = s[RANDOM] * 16807 % MODULUS
  if used < #rolls then return rolls[used + 1] end
  if s[RANDOM] == 0 then
    at.refuse("the record has run out of " .. key .. "; list more, or add a `seed`")
  end
  if s[at.WRITTEN] then s[at.WRITTEN].seed = true end
  return faces[s[RANDOM] % #faces + 1]
end

return chance
