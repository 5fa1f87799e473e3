-- A seat's panel on the screen. It lists the moves, or if they are many, the next step towards them.
local lineup = require("runtime.lineup")

local FEW = 10 -- so many moves are always listed whole
local MOST_STEPS = 22
local LONGEST_COMPACT = 26 -- letters on a small button

return function(kit, news)
  local options = kit.options

  local function step_of(option, picked, by_verb)
    local verb = "verb " .. option.verb
    local part, number = options.next_part(option, picked)
    if by_verb or not part then
      return { key = by_verb and verb or option.move, label = option.word, picked = options.with(picked, verb) }
    end
    local labels = {}
    for index = 1, number do
      labels[index] = option.parts[index].label
    end
    return {
      key = verb .. " " .. part.token,
      label = option.word .. " " .. table.concat(labels, ", "),
      detail = part.id or part.zone,
      picked = options.with(picked, verb, part.token),
    }
  end

  local function steps_of(moves, picked, by_verb)
    local steps, found = {}, {}
    for _, option in ipairs(moves) do
      local step = #moves <= FEW and { key = option.move } or step_of(option, picked, by_verb)
      if found[step.key] then
        found[step.key].option = nil
      else
        steps[#steps + 1], found[step.key], step.option = step, step, option
      end
    end
    return steps
  end

  local function has_several_verbs(moves)
    for _, option in ipairs(moves) do
      if option.verb ~= moves[1].verb then
        return true
      end
    end
    return false
  end

  -- Buttons that would read alike also name their parts, or else say how a record spells them.
  local function buttons_of(seat, steps)
    local buttons, counts = {}, {}
    for _, step in ipairs(steps) do
      step.text = step.option and step.option.label or step.label .. "..."
      counts[step.text] = (counts[step.text] or 0) + 1
    end
    for _, step in ipairs(steps) do
      if counts[step.text] > 1 and step.option and step.option.parts[1] then
        local labels = {}
        for index, part in ipairs(step.option.parts) do
          labels[index] = part.label
        end
        local parts = table.concat(labels, ", ")
        if not step.text:find(parts, 1, true) then
          step.text = step.text .. ": " .. parts
          counts[step.text] = (counts[step.text] or 0) + 1
        end
      end
    end
    for index, step in ipairs(steps) do
      local detail = counts[step.text] > 1 and (step.option and step.option.move or step.detail)
      buttons[index] = {
        label = step.text .. (detail and " (" .. detail .. ")" or ""),
        intent = step.option and { seat = seat, move = step.option.move } or { seat = seat, select = step.picked },
        main = true,
      }
    end
    return buttons
  end

  local function choices_of(seat, choice, picked)
    local _, moves, refused = options.matching(choice.options, picked)
    local steps = steps_of(moves, picked, false)
    if #steps > MOST_STEPS and has_several_verbs(moves) then
      steps = steps_of(moves, picked, true)
    end
    local buttons, is_listed = buttons_of(seat, steps), {}
    for _, button in ipairs(buttons) do
      is_listed[button.label] = true
    end
    for _, option in ipairs(refused) do
      local is_wanted = #option.parts == 0 or #moves + #refused <= FEW and option.parts[#option.parts].kind ~= "card"
      if is_wanted and not is_listed[option.label] then
        local reason = lineup.with_names(option.reason)
        buttons[#buttons + 1] = { label = option.label, tip = reason, dim = true, intent = { refusal = reason } }
        is_listed[option.label] = true
      end
    end
    buttons[#buttons + 1] = #picked > 0 and { label = "Back", intent = { seat = seat, select = false } } or nil
    return buttons
  end

  return function(position, seat)
    local choice, turn = options.choice(position, seat), { choices = {}, note = news.note(position, seat) }
    if choice then
      local picked, reason = options.picked(position, seat, choice)
      turn.choices = choices_of(seat, choice, picked)
      turn.prompt = choice.by_hand and "Do this by hand, then press Done: " .. choice.by_hand or choice.prompt
      turn.prompt = reason and reason .. "\n" .. turn.prompt or turn.prompt
    end
    if position.may_retract and position.may_retract[seat] then
      table.insert(turn.choices, { label = "Take back", intent = { seat = seat, retract = true } })
    elseif not choice and not turn.note then
      return nil
    end
    turn.prompt, turn.compact = turn.prompt or "Waiting for the others.", #turn.choices > 5
    for _, button in ipairs(turn.choices) do
      turn.compact = turn.compact and #button.label <= LONGEST_COMPACT
    end
    return turn
  end
end
