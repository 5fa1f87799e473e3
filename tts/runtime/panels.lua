-- What the screen says: the set-up panel, the banner, the scoreboard, and each seat's choices.
local data = require("data")
local game = require("runtime.game")
local lineup = require("runtime.lineup")
local screen = require("runtime.screen")
local seats = require("runtime.seats")
local self_test = require("runtime.self_test")
local session = require("runtime.session")
local setup = require("runtime.setup")

local panels = {}

local SIZES = data.screen -- the slots that screen.xml has, and their heights
local LOG_LINES = 5
local MOST_CYCLED = 3 -- a row with more values opens a list
local QUESTIONS = { undo = "take back a move", ["new game"] = "abandon this game" }

local function command(label, name, main, tip)
  return { label = label, intent = { command = name }, main = main, tip = tip }
end

local function show_picker(row)
  local choices = {}
  for index, value in ipairs(row.values) do
    local intent = { command = "set_row", row = session.picking, value = value.id }
    choices[index] =
      { label = value.label, tip = value.tip, intent = intent, main = value == row.value }
  end
  screen.set("picker-title", "text", row.label)
  local lines = math.ceil(screen.list("pick", SIZES.picks, choices) / SIZES.pick_columns)
  screen.set("picker", "height", tostring(SIZES.picker_height + lines * SIZES.pick_height))
end

local function row_button(row, number)
  local intent = { command = "pick_row", row = number }
  if #row.values <= MOST_CYCLED then
    intent = { command = "set_row", row = number, value = row.values[row.index % #row.values + 1].id }
  end
  return { label = row.value.label, tip = row.value.tip, intent = intent }
end

-- Returns their height.
local function show_house_rules()
  local lines = game.house_rules
  screen.show("house-rules", lines)
  if not lines then
    return -8
  end
  local height = SIZES.line_height * (1 + 2 * #lines)
  local house = #lines == 0 and " none" or "\n" .. table.concat(lines, "\n")
  screen.set("house-rules", "text", "House rules:" .. house)
  screen.set("house-rules", "preferredHeight", tostring(height))
  return height
end

local function show_setup()
  local rows = setup.rows()
  local page, first, more = screen.page("options", SIZES.options, rows)
  for slot = 1, SIZES.options do
    local row = page[slot]
    local choice = row and row_button(row, first + slot - 1) or slot == #page + 1 and more
    screen.show("option-row-" .. slot, choice)
    if choice then
      screen.set("option-label-" .. slot, "text", row and row.label or "")
      screen.button("option-" .. slot, choice)
    end
  end
  local rows_height = (#page + (more and 1 or 0)) * SIZES.option_height
  screen.set("setup", "height", tostring(SIZES.setup_height + rows_height + show_house_rules()))
  screen.button("start", command("Start", "start", true))
  screen.button(
    "self-test",
    command("Self-test", "self_test", false, "Bots play a game while the mod checks itself.")
  )
  screen.button(
    "setup-free-play",
    command("Free play", "free_play", false, "Play by hand, with the rules off.")
  )
  if session.picking then
    show_picker(rows[session.picking])
  end
end

local function heading_of(position, status)
  if game.rules.result(position.state) then
    local winners, verdict = game.winners(position.state)
    local titles = {}
    for index, seat in ipairs(winners) do
      titles[index] = seats.title(seat)
    end
    return verdict or lineup.listed(titles) .. (#titles == 1 and " wins" or " win")
  end
  local movers = {}
  for seat, is_acting in ipairs(position.acting) do
    if is_acting then
      local is_empty = seats.person(seat) and not seats.present(seat)
      movers[#movers + 1] = seats.title(seat) .. (is_empty and " (empty seat)" or "")
    end
  end
  return status.stage .. ": " .. lineup.listed(movers) .. " to move"
end

local function show_banner(position, status)
  local heading, prompt =
    "Free play", "The rules are off. Turning them on restores the last legal position."
  local request, test = session.request, session.test
  if not session.free then
    heading, prompt = heading_of(position, status), lineup.with_names(status.prompt)
  end
  if request then
    prompt = request.by .. " asks to " .. QUESTIONS[request.kind] .. "."
  elseif test and not session.free then
    prompt = test.finished and self_test.verdict()
      or "Self-test: " .. test.checked .. " positions compared."
  end
  screen.set("heading", "text", heading)
  screen.set("prompt", "text", prompt)
end

local function show_scoreboard(rows, lines, log)
  for number = 1, SIZES.facts do
    local line, id = lines[number], "fact-" .. number
    screen.show(id, line)
    if line then
      screen.set(id .. "-title", "text", line.title)
      screen.set(id .. "-title", "color", line.colour or "#f2c14e")
      screen.set(id .. "-value", "text", line.value)
    end
  end
  for number = 1, SIZES.rows do
    local row, id = rows[number], "row-" .. number
    screen.show(id, row)
    if row then
      screen.set(id .. "-title", "text", row.title)
      screen.set(id .. "-value", "text", row.value)
      screen.set(id .. "-value", "color", row.colour or "#f4efe4")
      screen.set(id .. "-detail", "text", row.detail)
    end
  end
  screen.show("log", #log > 0)
  screen.set("log", "text", table.concat(log, "\n", math.max(1, #log - LOG_LINES + 1), #log))
  local height = SIZES.board_height
    + #rows * SIZES.row_height
    + math.min(#lines, SIZES.facts) * SIZES.fact_height
    + (#log > 0 and SIZES.log_height or 0)
  screen.set("scoreboard", "height", tostring(height))
  local switch = session.free and command("Rules on", "enforce", true)
    or command("Free play", "free_play")
  screen.button("free-play", switch)
  screen.button("undo", not session.free and command("Undo", "undo") or nil)
  screen.button("new-game", not session.free and command("New game", "new_game") or nil)
end

local function question_for(colour, request)
  local function answer(label, agrees)
    return { label = label, intent = { command = "answer", agrees = agrees }, main = agrees }
  end
  for _, asked in ipairs(request.waiting) do
    if asked == colour then
      local prompt = "May " .. request.by .. " " .. QUESTIONS[request.kind] .. "?"
      return { prompt = prompt, choices = { answer("Allow", true), answer("Refuse", false) } }
    end
  end
  local prompt = "Waiting for " .. table.concat(request.waiting, " and ") .. " to agree."
  return colour == request.by and { prompt = prompt, choices = { answer("Withdraw", false) } }
    or nil
end

-- Someone who plays several seats is shown the first that has something to do.
local function turn_of(colour, position)
  if not seats.number_of(colour) then
    return nil
  elseif session.request then
    return question_for(colour, session.request)
  elseif session.match:is_over() then
    local again = not session.test and command("Rematch", "rematch", true) or nil
    return { prompt = "Play again?", choices = { command("Change the set-up", "new_game"), again } }
  end
  local own, shown = seats.number_of(colour), nil
  if seats.person(own) == colour and not seats.present(own) then
    local bound = seats.bound_to(colour)
    return bound and { prompt = "You have seen " .. bound .. "'s cards. Sit there.", choices = {} }
  end
  for seat = #lineup.colours, 1, -1 do
    if seats.present(seat) == colour and (position.acting[seat] or not position.acting[shown]) then
      shown = seat
    end
  end
  local turn = shown and game.turn(position, shown)
  if turn and lineup.colours[shown] ~= colour then
    turn.prompt = "For " .. lineup.colours[shown] .. ": " .. turn.prompt
  end
  return turn
end

local function show_turn(colour, turn)
  screen.show("turn-" .. colour, turn)
  local grid = turn and turn.compact and SIZES.compact or SIZES.roomy
  local used = screen.list("choice-" .. colour, grid.slots, turn and turn.choices or {}, SIZES.choices)
  if turn then
    local note_height = turn.note and SIZES.note_height or 0
    local height = SIZES.turn_height + note_height + math.ceil(used / grid.columns) * grid.height
    screen.set("turn-prompt-" .. colour, "text", lineup.with_names(turn.prompt))
    screen.show("turn-note-" .. colour, turn.note)
    screen.set("turn-note-" .. colour, "text", lineup.with_names(turn.note or ""))
    screen.set("turn-choices-" .. colour, "cellSize", (grid.width - 8) .. " " .. (grid.height - 8))
    screen.set("turn-" .. colour, "height", tostring(height))
  end
end

-- What was said during the set-up comes before the first moves.
local function recent_log(match)
  if #match.log >= LOG_LINES then
    return match.log
  end
  local log = {}
  for index, line in ipairs(game.opening(match.states[1])) do
    log[index] = lineup.with_names(line)
  end
  for _, line in ipairs(match.log) do
    log[#log + 1] = line
  end
  return log
end

function panels.show()
  local position = session.match and not session.free and session.position()
  local in_setup = not position and not session.free
  session.picking = in_setup and session.picking and setup.rows()[session.picking] and session.picking or nil
  screen.show("setup", in_setup and not session.picking)
  screen.show("picker", in_setup and session.picking)
  screen.show("banner", not in_setup)
  screen.show("scoreboard", not in_setup)
  if in_setup then
    show_setup()
  else
    local status = position and game.status(position) or {}
    show_banner(position, status)
    show_scoreboard(status.rows or {}, status.lines or {}, position and recent_log(session.match) or {})
  end
  for _, colour in ipairs(data.seats) do
    show_turn(colour, position and turn_of(colour, position) or nil)
  end
end

return panels
