-- A record's set-up: reading one, and making a new one. The model checks a record more closely.
local H = require("language.engine.values")
local at = require("language.engine.state")
local cards = require("language.engine.cards")
local chance = require("language.engine.chance")

local records = {}

local BLANKS = { flag = false, text = "", number = 0 }

local function read_value(value, kind, forms)
  local item, parts = at.item_of(kind), forms[kind:sub(6)]
  if item then
    return H.map(value or {}, function(each) return read_value(each, item, forms) end)
  elseif parts and kind:sub(1, 5) == "form " then
    local form = { type(value) == "table" }
    for index, part in ipairs(parts) do
      form[index + 1] = read_value(form[1] and value[part.name] or nil, part.kind, forms)
    end
    return form
  end
  return value ~= "" and value or BLANKS[kind]
end

local function id_of(entry)
  return type(entry) == "table" and entry.id or entry
end

local function row_of(data, entry)
  if type(entry) ~= "table" then
    return data.bring.pool[entry] or at.refuse("there is no card `" .. tostring(entry) .. "`")
  end
  local name, key = entry.name ~= "" and entry.name or entry.id, entry.card or ""
  local row = { entry.id, name, key, key:sub(1, (key:find("/", 1, true) or #key + 1) - 1), name }
  for _, column in ipairs(data.columns) do
    row[#row + 1] = read_value(entry[column.name], column.kind, data.forms)
  end
  return row
end

function records.setup_of(game, count, brought, names)
  local kept = game.last_setup
  if kept and #kept.blank[at.EVERYONE] == count and (kept.brought == brought or #brought == 0) then
    return kept
  end
  local data = game.data
  local blank, rows = at.copy(data.blank), { [0] = data.blank_row }
  local setup = { blank = blank, cards = {}, first_copy = {}, brought = brought, names = names }
  local function add(row, copy)
    local card = #blank + 1 - at.WHERE
    rows[card], setup.first_copy[card] = row, card - copy * #data.card_blank
    table.insert(setup.cards, card)
    for index = 1, #data.card_blank do blank[card + at.WHERE + index - 1] = data.card_blank[index] end
  end
  for _, each in ipairs(data.cards) do
    for copy = 0, each.copies - 1 do add(each.row, copy) end
  end
  for _, deck in ipairs(brought) do
    local copy = 0
    for index, entry in ipairs(deck) do
      copy = index > 1 and id_of(entry) == id_of(deck[index - 1]) and copy + 1 or 0
      add(row_of(data, entry), copy)
    end
  end
  local everyone = {}
  for player = 1, count do everyone[player] = player end
  blank[at.ROWS], blank[at.GAME], blank[at.SETUP] = rows, game, setup
  blank[at.EVERYONE], blank[at.PLAYERS] = everyone, everyone
  for _, entry in ipairs({ at.MOVER, at.RANDOM, at.POOLS, at.STEPS, at.DEPTH }) do blank[entry] = 0 end
  for _, entry in ipairs({ at.OFFERS, at.LOG, at.USED, at.RECORD }) do blank[entry] = {} end
  game.last_setup = setup
  return setup
end

local function player_count(data, record)
  local least, most = data.players[1], data.players[2]
  local count = least < most and record.players or least
  if type(count) ~= "number" or count < least or count > most then
    at.refuse("`players` must be a number from " .. least .. " to " .. most)
  end
  return count
end

local function read_choices(s, record)
  for _, variable in ipairs(s[at.GAME].data.variables) do
    if variable.role == "house rule" then
      s[variable.at] = H.has(record.options or {}, variable.key)
    elseif variable.role == "setting" then
      s[variable.at] = variable.value
      if record[variable.key] ~= nil then s[variable.at] = record[variable.key] end
      if not H.has(variable.values, s[variable.at]) then
        at.refuse("`" .. variable.key .. "` does not fit this game")
      end
    end
  end
  s[at.RANDOM] = record.seed and chance.seeded(record.seed) or 0
end

local function sorted_places(deck)
  local places = {}
  for index = 1, #deck do places[index] = index end
  return H.sort(places, function(a, b) return H.comes_before(id_of(deck[a]), id_of(deck[b])) end)
end

local function laid_out(game, record)
  local data = game.data
  local count = player_count(data, record)
  local decks = data.bring and record[data.bring.key] or {}
  if data.bring and #decks ~= count then at.refuse("each player needs a deck") end
  local orders, brought = H.map(decks, sorted_places), {}
  for player, order in ipairs(orders) do
    brought[player] = H.map(order, function(index) return decks[player][index] end)
  end
  local s = at.copy(records.setup_of(game, count, brought, data.bring and record.names or {}).blank)
  s[at.RECORD] = record
  read_choices(s, record)
  local all, taken, piles, zones = s[at.SETUP].cards, 0, {}, {}
  for _, each in ipairs(data.cards) do
    if not piles[each.zone] then piles[each.zone], zones[#zones + 1] = {}, each.zone end
    for copy = 1, each.copies do table.insert(piles[each.zone], all[taken + copy]) end
    taken = taken + each.copies
  end
  for player, order in ipairs(orders) do
    local pile = H.with(order, {})
    piles[data.bring.zone + player], zones[#zones + 1] = pile, data.bring.zone + player
    for rank, index in ipairs(order) do
      local card = all[taken + rank]
      pile[index], s[card + at.KNOWN], s[card + at.POOL] = card, 0, player
    end
    s[at.POOLS], taken = player, taken + #order
  end
  for _, zone in ipairs(zones) do
    s[zone] = H.backwards(s, piles[zone])
    for _, card in ipairs(s[zone]) do cards.arrive(s, card, game.zones[zone]) end
  end
  return s
end

function records.start(game, record, written)
  local s = laid_out(game, record)
  s[at.WRITTEN] = written or false
  at.resume(s, { game.data.start, false })
  s[at.WRITTEN] = false
  return s
end

local function chosen_record(outline, wishes)
  local record = { game = outline.game, moves = {} }
  if outline.players[1] < outline.players[2] then record.players = wishes.players or outline.players[1] end
  for _, setting in ipairs(outline.settings) do
    local wished = (wishes.settings or {})[setting.name]
    if wished == nil then wished = setting.value end
    if not setting.fixed then record[setting.name] = wished end
  end
  local on = H.filter(outline.house_rules, function(rule) return rule.on end)
  local options = wishes.options or H.map(on, function(rule) return rule.name end)
  record.options = #options > 0 and options or nil
  return record
end

local function brought_deck(known, id, random)
  local deck = H.filter(known, function(each) return each.id == id end)[1] or known[random(#known)]
  local shuffled = {}
  for count, card in ipairs(deck.cards) do table.insert(shuffled, random(count), card) end
  return shuffled, deck.name
end

function records.new_record(game, random, wishes)
  local data = game.data
  local record = chosen_record(data.outline, wishes)
  if data.bring then
    local decks, names = {}, {}
    for seat = 1, player_count(data, record) do
      decks[seat], names[seat] = brought_deck(data.outline.bring.decks, (wishes.decks or {})[seat], random)
    end
    record[data.bring.key], record.names = decks, names
  end
  for _, die in ipairs(data.variables) do
    local rolls = {}
    for index = 1, die.listing do rolls[index] = die.values[random(#die.values)] end
    if #rolls > 0 then record[die.key] = rolls end
  end
  local seed, written = random(chance.MODULUS - 1), {}
  record.seed = seed
  records.start(game, record, written)
  for key, value in pairs(written) do record[key] = value end
  record.seed = (written.seed or data.later_chance) and seed or nil
  return record
end

return records
