-- Waiting for a move, making one, steps made at once, and the end of the game.
local H = require("language.engine.values")
local at = require("language.engine.state")
local cards = require("language.engine.cards")
local words = require("language.engine.words")

local MOVER, OFFERS, TOGETHER, fault = at.MOVER, at.OFFERS, at.TOGETHER, at.fault
local EVERYBODY = -1
local turns = {}

function turns.wait(s, player, frame, offers)
  s[MOVER], s[at.FRAME], s[OFFERS] = player, frame, offers
  return nil
end

function turns.stuck(s, player, line)
  fault(s, line, "player " .. player .. " has no legal move here; add an option, or `, if possible`")
end

function turns.ran_out(s, line)
  fault(s, line, "the rules end here with no winner; add a step such as `nobody wins`")
end

function turns.refuse_setup(s, reason)
  if reason then at.refuse(words.worded(s, reason, words.DESIGNER)) end
end

function turns.note(s, option, move, reason, label, values)
  table.insert(s[at.DETAIL].options, { option = option, move = move, reason = reason, label = label, values = values })
end

function turns.prompt(s, asking, telling, line)
  local detail = s[at.DETAIL]
  detail.asking, detail.telling, detail.line = asking, telling, line
end

function turns.say(s, message, reader, me, line)
  if #s[at.LOG] >= 1000 then fault(s, line, "1,000 lines were said without a move; it may be an endless loop") end
  s[at.LOG] = H.with(s[at.LOG], { { reader ~= 0 and reader or s[TOGETHER] and me or 0, message } })
end

function turns.finish(s, winners, scores, line)
  if s[TOGETHER] then fault(s, line, "the game cannot end inside a step made at once; end it after that") end
  s[at.ENDING] = { H.filter(s[at.EVERYONE], function(player) return H.has(winners, player) end), scores }
  s[MOVER], s[at.FRAME], s[OFFERS] = 0, false, {}
  return nil
end

local function leading(players, scores, sign)
  local best = H.highest(nil, H.map(players, function(player) return scores[player] * sign end))
  return H.filter(players, function(player) return scores[player] * sign == best end)
end

function turns.rank(s, scores, signs, line)
  local winners = s[at.PLAYERS]
  for index, sign in ipairs(signs) do winners = leading(winners, scores[index], sign) end
  return turns.finish(s, winners, scores[1], line)
end

function turns.begin_together(s, players, frame, line)
  if s[TOGETHER] then fault(s, line, "a step made at once cannot hold another") end
  s[at.ACTORS], s[at.FRAME] = players, frame
  s[TOGETHER] = { before = at.copy(s), moves = {}, only = EVERYBODY }
  return frame
end

function turns.end_together(s, frame)
  if s[TOGETHER].only ~= EVERYBODY then
    s[MOVER], s[OFFERS] = 0, {}
    return nil
  end
  s[TOGETHER], s[at.ACTORS] = false, false
  return frame
end

local function whole(word)
  if #word > (word:sub(1, 1) == "-" and 10 or 9) or not word:find("^%-?[0-9]+$") then
    at.refuse("a move by hand needs a whole number there")
  end
  return tonumber(word) + 0
end

local function card_at(s, zone, position)
  return s[s[at.GAME].zone_at[zone] or 0][whole(position)] or at.refuse("there is no card in that place")
end

local function set_by_hand(s, card, name, number)
  for _, variable in ipairs(s[at.GAME].data.variables) do
    local owner = (variable.each == "card") == (card ~= 0) and variable.name == name and card
    if variable.each == "player" then
      owner = card == 0 and H.filter(s[at.EVERYONE], function(p) return variable.name .. "-" .. p == name end)[1]
    end
    if owner and variable.role == "value" and (variable.kind == "number" or variable.kind == "flag") then
      s[variable.at + owner] = variable.kind == "number" and number or (variable.kind == "flag" and number ~= 0)
      return
    end
  end
  at.refuse("there is no such number to change by hand")
end

local function by_hand(s, move)
  local parts = {}
  for word in (s[at.BY_HAND] and move .. " " or ""):gmatch("([^ ]*) ") do parts[#parts + 1] = word end
  local form = parts[1] == "by-hand" and #parts > 1 and parts[2] .. #parts
  if form == "move5" then
    local card, zone = card_at(s, parts[3], parts[4]), s[at.GAME].zone_at[parts[5]] or 0
    local problem = cards.landing(s, zone)
    if not problem and s[TOGETHER] and s[at.GAME].zones[s[card + at.WHERE]].owner ~= s[MOVER] then
      problem = "in a step made at once, a player may move only their own cards"
    end
    if problem then at.refuse(problem) end
    cards.move(s, card, zone, s[MOVER], false, 0)
  elseif form == "set4" or form == "mark6" then
    local card = form == "mark6" and card_at(s, parts[3], parts[4]) or 0
    set_by_hand(s, card, (parts[#parts - 1]:gsub("_", "-")), whole(parts[#parts]))
  else
    at.refuse("")
  end
end

function turns.advance(s, move)
  local frame, together = s[OFFERS][move], s[TOGETHER]
  if not frame then by_hand(s, move) end
  s[at.LOG] = {}
  if together then
    local moves = H.with(together.moves, { { s[MOVER], move } })
    s[TOGETHER] = { before = together.before, moves = moves, only = together.only }
  end
  return at.resume(s, frame)
end

function turns.alone(s, player)
  local before = s[TOGETHER].before
  local own = at.copy(before)
  own[TOGETHER] = { before = before, moves = {}, only = player }
  own[at.ACTORS] = H.has(before[at.ACTORS], player) and { player } or {}
  at.resume(own, before[at.FRAME])
  for _, made in ipairs(s[TOGETHER].moves) do
    if made[1] == player and not at.attempt(turns.advance, own, made[2]) then break end
  end
  return own
end

return turns
