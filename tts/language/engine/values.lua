-- Numbers, lists, texts and players, for generated code.
local at = require("language.engine.state")

local STEPS, DEPTH, PLAYERS, fault = at.STEPS, at.DEPTH, at.PLAYERS, at.fault
local MOST_STEPS, CALL_DEPTH, LENGTH, NUMBER = 200000, 40, 10000, 1000000000
local ENDLESS = "this has run for 200,000 steps without a move; it may be an endless loop"
local H = {}

-- These four do not get the state.

local function position(list, wanted)
  for index = 1, #list do
    if list[index] == wanted then return index end
  end
  return 0
end

function H.has(list, wanted)
  return position(list, wanted) > 0
end

function H.map(list, change)
  local result = {}
  for index = 1, #list do result[index] = change(list[index]) end
  return result
end

function H.filter(list, test)
  local result, count = {}, 0
  for index = 1, #list do
    if test(list[index]) then
      count = count + 1
      result[count] = list[index]
    end
  end
  return result
end

-- The legal moves are both a list and a table of the frames that they lead to.
function H.offer(offers, move, frame)
  if not offers[move] then
    offers[#offers + 1] = move
    offers[move] = frame
  end
end

-- Helpers for the engine's other modules.

local function with(list, more)
  local result, count = { table.unpack(list) }, #list
  for index = 1, #more do result[count + index] = more[index] end
  return result
end
H.with = with

-- A stable sort, by a test of whether one item must come before another.
function H.sort(list, before)
  local order = {}
  for index = 1, #list do order[index] = index end
  table.sort(order, function(a, b)
    if before(list[a], list[b]) then return true end
    return a < b and not before(list[b], list[a])
  end)
  return H.map(order, function(index) return list[index] end)
end

-- Text in the order of its letters' codes, whatever the computer's language.
local code_of = string.unicode or string.byte -- luacheck: ignore 143
function H.comes_before(a, b)
  for index = 1, math.min(#a, #b) do
    local one, other = code_of(a, index), code_of(b, index)
    if one ~= other then return one < other end
  end
  return #a < #b
end

-- The rest get the state first.

function H.tick(s, line)
  s[STEPS] = s[STEPS] + 1
  if s[STEPS] > MOST_STEPS then fault(s, line, ENDLESS) end
end

local function walk(s, list, line)
  local steps = s[STEPS] + #list
  s[STEPS] = steps
  if steps > MOST_STEPS then fault(s, line, ENDLESS) end
  return list
end
H.walk = walk

function H.deep(s, line, cost, routine, ...)
  s[STEPS] = s[STEPS] + cost
  H.tick(s, line)
  s[DEPTH] = s[DEPTH] + 1
  if s[DEPTH] > CALL_DEPTH then fault(s, line, "this uses itself more than 40 deep") end
  local given = routine(s, ...)
  s[DEPTH] = s[DEPTH] - 1
  return given
end

function H.something(s, thing, line)
  if thing == 0 then fault(s, line, "this needs a card or a player, but gets `none`") end
  return thing
end

-- Adding 0 turns minus zero, which would print as "-0", into zero.
function H.bounded(s, number, line)
  if number > NUMBER or number < -NUMBER then fault(s, line, "a number has grown past 1,000,000,000") end
  return number + 0
end

function H.divided(s, number, by, line)
  if by == 0 then fault(s, line, "this divides by 0") end
  return math.floor(number / by) + 0
end

function H.remainder(s, number, by, line)
  return number - H.divided(s, number, by, line) * by
end

function H.absolute(_, number)
  return math.abs(number)
end

function H.total(s, numbers, line)
  local sum = 0
  for index = 1, #numbers do sum = sum + numbers[index] end
  return H.bounded(s, sum, line)
end

function H.highest(_, numbers)
  local most = numbers[1] or 0
  for index = 2, #numbers do most = math.max(most, numbers[index]) end
  return most
end

function H.lowest(_, numbers)
  local least = numbers[1] or 0
  for index = 2, #numbers do least = math.min(least, numbers[index]) end
  return least
end

function H.short(s, value, line)
  if #value > LENGTH then fault(s, line, "a list or a text has grown past 10,000") end
  return value
end

function H.span(s, low, high, line)
  local numbers = {}
  for number = low, math.min(high, low + LENGTH) do numbers[number - low + 1] = number end
  return walk(s, H.short(s, numbers, line), line)
end

function H.item(_, list, index, blank)
  if index < 1 or index > #list then return blank end
  return list[index]
end

function H.first(_, list, blank)
  if #list == 0 then return blank end
  return list[1]
end

function H.last(_, list, blank)
  if #list == 0 then return blank end
  return list[#list]
end

function H.first_few(_, list, count)
  local result = {}
  for index = 1, math.min(count, #list) do result[index] = list[index] end
  return result
end

function H.last_few(_, list, count)
  local result = {}
  for index = 1, math.min(count, #list) do result[index] = list[#list - index + 1] end
  return result
end

function H.backwards(s, list)
  return H.last_few(s, list, #list)
end

function H.distinct(_, list)
  local seen = {}
  return H.filter(list, function(each)
    local is_new = not seen[each]
    seen[each] = true
    return is_new
  end)
end

function H.position(_, list, wanted)
  return position(list, wanted)
end

function H.ordered(_, list, key)
  local keys, order = H.map(list, key), {}
  for index = 1, #list do order[index] = index end
  table.sort(order, function(a, b) return keys[a] < keys[b] or (keys[a] == keys[b] and a < b) end)
  return H.map(order, function(index) return list[index] end)
end

function H.joined(s, list, more, line)
  return walk(s, H.short(s, with(list, more), line), line)
end

function H.without(s, list, removed, line)
  local rest = { table.unpack(walk(s, list, line)) }
  for index = 1, #walk(s, removed, line) do
    local found = position(rest, removed[index])
    if found > 0 then table.remove(rest, found) end
  end
  return rest
end

function H.contains(_, whole, part)
  return part == "" or whole:find(part, 1, true) ~= nil
end

function H.number(_, text)
  local digits = text:sub(1, 1) == "-" and text:sub(2) or text
  return #digits < 10 and digits:find("^[0-9]+$") and tonumber(text) + 0 or 0
end

-- Only A to Z change, as in the model. Letter by letter, since TTS knows more of them than Lua.
local LOWER, UPPER = {}, {}
for code = 65, 90 do
  LOWER[string.char(code)], UPPER[string.char(code + 32)] = string.char(code + 32), string.char(code)
end

function H.lower(_, text)
  local letters = {}
  for index = 1, #text do
    local letter = text:sub(index, index)
    letters[index] = LOWER[letter] or letter
  end
  return table.concat(letters)
end

function H.capital(_, text)
  local upper = UPPER[text:sub(1, 1)]
  return upper and upper .. text:sub(2) or text
end

function H.join(s, list, sign, last_sign, line)
  local text = ""
  for index = 1, #walk(s, list, line) do
    local before = index == 1 and "" or index == #list and last_sign or sign
    text = H.short(s, text .. before .. list[index], line)
  end
  return text
end

function H.player(s, number)
  return number >= 1 and number <= #s[at.EVERYONE] and number or 0
end

function H.in_order(s, start)
  local later = H.filter(s[PLAYERS], function(player) return player >= start end)
  return with(later, H.filter(s[PLAYERS], function(player) return player < start end))
end

function H.next_player(s, after)
  local players = s[PLAYERS]
  if after == 0 then return 0 end
  for index = 1, #players do
    if players[index] > after then return players[index] end
  end
  return players[1] or 0
end

function H.previous_player(s, before)
  return before ~= 0 and H.last(s, H.in_order(s, before), 0) or 0
end

function H.team(s, member)
  local teams = s[at.GAME].data.teams
  return teams > 0 and member > 0 and (member - 1) % teams + 1 or member
end

function H.watch(s, expression)
  local rows, steps, read = s[at.ROWS], s[STEPS], {}
  s[at.SPY] = read
  s[at.ROWS] = setmetatable({}, {
    __index = function(_, card)
      if card ~= 0 then read[#read + 1] = card end
      return rows[card]
    end,
  })
  expression()
  s[at.ROWS], s[STEPS], s[at.SPY] = rows, steps, false
  return H.distinct(s, read)
end

function H.secret(s, value, owner)
  if s[at.SPY] then table.insert(s[at.SPY], 0 - owner) end
  return value
end

function H.merged(s, guard, other)
  return H.distinct(s, with(guard, other))
end

return H
