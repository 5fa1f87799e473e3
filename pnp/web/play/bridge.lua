-- Runs after the script of a game with rules, and makes a browser its second screen. It decides
-- nothing: it reports what the runtime shows, and passes on what people choose.
-- luacheck: read globals pnp_module onPieceClick Player getObjects getObjectFromGUID
-- luacheck: globals PNP
local Match = pnp_module("runtime.match")
local actions = pnp_module("runtime.actions")
local autoplay = pnp_module("runtime.autoplay")
local chat = pnp_module("runtime.chat")
local codec = pnp_module("runtime.codec")
local copy = pnp_module("runtime.copy")
local data = pnp_module("data")
local director = pnp_module("runtime.director")
local game = pnp_module("runtime.game")
local guard = pnp_module("runtime.guard")
local lineup = pnp_module("runtime.lineup")
local pieces = pnp_module("runtime.pieces")
local screen = pnp_module("runtime.screen")
local seats = pnp_module("runtime.seats")
local session = pnp_module("runtime.session")
local setup = pnp_module("runtime.setup")

local bridge = {}

-- What the screen of TTS is told, before it is cut into pages. `version` grows with every change.
local texts, lists, version = {}, {}, 0
local set, list, tell = screen.set, screen.list, chat.tell

function screen.set(id, attribute, value)
  texts[id .. " " .. attribute] = value
  return set(id, attribute, value)
end

function screen.list(name, slots, choices, ...)
  lists[name], version = choices, version + 1
  return list(name, slots, choices, ...)
end

-- Only warnings have a tone. What a seat alone is told of the game goes into its log instead.
function chat.tell(colour, text, tone)
  return tone and tell(colour, text, tone)
end

local function perform(colour, intent)
  actions.perform(Player[colour], intent)
  director.refresh()
end

function bridge.pulse()
  return { version = version .. (session.fault or ""), still = pieces.are_still() }
end

local function is_picked(piece)
  local selected = piece.mover and session.selected[piece.mover]
  return selected ~= nil and codec.encode(selected) == codec.encode(piece.pick or piece.id)
end

local function marks()
  local found = {}
  for _, object in ipairs(getObjects()) do
    local piece = pieces.behind(object)
    if piece then
      local seat = piece.intent and (piece.intent.seat or piece.mover or piece.owner)
      found[object.guid] = {
        piece.lift or 0,
        lineup.colours[piece.mover] or "",
        lineup.colours[seat] or piece.intent and "anyone" or "",
        is_picked(piece),
      }
    end
  end
  return found
end

local function turn_of(colour)
  local choices = {}
  for index, choice in ipairs(lists["choice-" .. colour] or {}) do
    choices[index] = { label = choice.label, tip = choice.tip, main = choice.main or nil }
  end
  if texts["turn-" .. colour .. " active"] ~= "true" then
    return { prompt = "", choices = {} }
  end
  local prompt, note = texts["turn-prompt-" .. colour .. " text"], texts["turn-note-" .. colour .. " text"]
  return { prompt = prompt, note = note, choices = choices }
end

local whispered = setmetatable({}, { __mode = "k" }) -- by position and seat

-- The log as a seat reads it; 0 is a spectator.
local function log_of(match, seat)
  local log = {}
  for index, line in ipairs(game.opening(match.states[1])) do
    log[index] = lineup.with_names(line)
  end
  for number, state in ipairs(match.states) do
    log[#log + 1] = match.log[number - 1] ~= "" and match.log[number - 1] or nil
    if game.whispers and seat > 0 then
      whispered[state] = whispered[state] or {}
      whispered[state][seat] = whispered[state][seat] or game.whispers(state, seat)
      for _, line in ipairs(whispered[state][seat]) do
        log[#log + 1] = lineup.with_names(line)
      end
    end
  end
  return log
end

-- What one colour reads, with the last `most` lines of its log.
function bridge.panel(colour, most)
  local seat = seats.number_of(colour) or 0
  local log = log_of(session.match, seat)
  return {
    turn = turn_of(colour),
    log = { table.unpack(log, math.max(1, #log - most + 1), #log) },
    logged = #log,
    view = not game.scene and game.rules.view(session.match:state(), seat) or nil,
  }
end

-- Rules in Python and Lua take their house rules from the record, and have no rows for them.
function bridge.offer_house_rules(names, is_on)
  for _, option in ipairs(game.options) do
    if option.id:find("^rule ") then
      return
    end
  end
  local record = game.record
  function game.record(chosen, ...)
    local made, reason = record(chosen, ...)
    local options = {}
    for _, name in ipairs(names) do
      options[#options + 1] = chosen["rule " .. name] == "on" and name or nil
    end
    if made then
      made.options = options
    end
    return made, reason
  end
  for _, name in ipairs(names) do
    local values = { { id = "off", label = "Off" }, { id = "on", label = "On" } }
    local label = name:sub(1, 1):upper() .. name:sub(2):gsub("[-_]", " ")
    table.insert(game.options, { id = "rule " .. name, label = label, values = values, default = is_on[name] and "on" })
  end
  game.house_rules = {}
end

local function set_up(report)
  local first = setup.rows()[1]
  if not first.chair and session.chosen[first.id] == nil then -- here every chair counts as taken
    setup.set(1, math.max(2, game.players[1]))
  end
  report.options = {}
  for number, row in ipairs(setup.rows()) do
    if row.chair then
      report.seats[#report.seats + 1] = data.seats[row.chair]
    else
      local values = {}
      for index, value in ipairs(row.values) do
        values[index] = { label = value.label, tip = value.tip }
      end
      table.insert(report.options, { row = number, label = row.label, values = values, chosen = row.index - 1 })
    end
  end
  return report
end

-- Rules without a table cannot say whether they have secrets, but their views tell.
local function views_differ(state)
  local public = codec.encode(game.rules.view(state, 0))
  for seat = 1, #lineup.colours do
    if codec.encode(game.rules.view(state, seat)) ~= public then
      return true
    end
  end
  return false
end

local matches, latest = 0, nil -- how many there have been, and the last of them

function bridge.report()
  local match = session.match
  local report = { seats = {}, awaited = {}, fault = session.fault }
  report.has_secrets, report.notes = game.has_secrets, game.house_rules or {}
  if not match then
    report.stage = "set-up"
    return set_up(report)
  end
  matches, latest = matches + (latest ~= match and 1 or 0), match
  local position = session.position()
  report.match, report.stage = matches, match:is_over() and "over" or "playing"
  for seat, colour in ipairs(lineup.colours) do
    report.seats[seat] = colour
    report.awaited[#report.awaited + 1] = position.acting[seat] and colour or nil
  end
  report.awaited = session.request and session.request.waiting or report.awaited
  if not game.scene then
    local worked, differ = pcall(views_differ, position.state)
    report.has_secrets = differ or not worked
  end
  report.moves, report.is_asking = #match.moves, session.request ~= nil
  report.heading, report.prompt = texts["heading text"], texts["prompt text"]
  local status = game.status(position)
  report.scores, report.facts, report.marks = status.rows or {}, status.lines or {}, marks()
  return report
end

function bridge.set_option(number, index)
  local row = setup.rows()[number]
  if row and not row.chair and row.values[index] then
    perform(data.seats[1], { command = "set_row", row = number, value = row.values[index].id })
  end
end

function bridge.start(bots)
  for number, row in ipairs(setup.rows()) do
    if row.chair then
      setup.set(number, bots[data.seats[row.chair]] and "bot" or "person")
    end
  end
  perform(data.seats[1], { command = "start" })
end

function bridge.choose(colour, index)
  perform(colour, lists["choice-" .. colour][index].intent)
end

-- As when a piece is picked up, but nobody is left holding it if their connection drops.
function bridge.lift(colour, guid)
  local piece = pieces.behind(getObjectFromGUID(guid))
  perform(colour, { seat = piece.mover, select = piece.pick or piece.id })
end

function bridge.press(colour, guid)
  onPieceClick(getObjectFromGUID(guid), colour)
end

local function agree(colours)
  for _, colour in ipairs(colours) do
    if session.request then
      perform(colour, { command = "answer", agrees = true })
    end
  end
end

-- Someone who plays several seats takes back the latest move of any, and need not ask themselves.
function bridge.undo(colour, own)
  local furthest = -1
  for _, each in ipairs(own) do
    local count = session.match:undo_point(seats.played_by(each)) or -1
    if count > furthest then
      colour, furthest = each, count
    end
  end
  local was_asking = session.request
  perform(colour, { command = "undo" })
  agree(was_asking and {} or own)
end

function bridge.abandon()
  guard.resume()
  perform(lineup.colours[1], { command = "new_game" })
  agree({ table.unpack(lineup.colours) })
end

-- The whole record, with all its secrets.
function bridge.record()
  local record = copy(session.match.record)
  record.moves = session.match.moves
  return codec.encode(record)
end

-- Whether these rules can replay a saved game.
function bridge.fits(state)
  local worked, match = pcall(function()
    local saved = codec.decode(state)
    return not saved.record or #saved.players <= #data.seats and Match.replay(saved.record, saved.moves)
  end)
  return worked and match and true or false
end

-- Shows a record after some of its moves, on a table where nobody plays.
function bridge.review(text, count, players)
  autoplay.consider = autoplay.stop
  local record, chairs = codec.decode(text), {}
  for chair = 1, math.min(players, #data.seats) do
    chairs[chair] = chair
  end
  lineup.set(chairs)
  local worked, match = pcall(Match.replay, record, { table.unpack(record.moves, 1, count) })
  if not worked or not match then
    return false
  end
  session.match, session.players, session.insiders = match, {}, {}
  for seat = 1, players do
    session.players[seat] = "person"
  end
  director.refresh()
  return true
end

function PNP.browser(name, arguments)
  return guard.wrap(bridge[name])(table.unpack(codec.decode(arguments)))
end
