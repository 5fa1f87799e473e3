-- The general table, with the set-up choices, scores and signs of Kingdom Realms.
local copy = require("runtime.copy")

local RANDOM = { id = "", label = "Random" }
local COLOURS = { [0] = "#b4bccf", "#ffffff", "#7db8ff" }
local MOST_ROWS = 6

return function(rules, layout, names)
  local game = require("language.table")(rules, layout, names)
  local general, realms, choices, known = copy(game), {}, { RANDOM }, {}
  for _, realm in ipairs(layout.realms) do
    realms[realm.id] = realm
    choices[#choices + 1] = { id = realm.id, label = realm.name .. "\n" .. realm.summary, tip = realm.text }
  end

  -- The cards are printed for the project's house rules, so the table offers no others.
  local starters = { RANDOM, { id = "1", label = names[1] }, { id = "2", label = names[2] } }
  game.house_rules, game.options = layout.house_rules, { { id = "start", label = "Start player", values = starters } }
  for lane = 1, #rules.lanes do
    game.options[lane + 1] = { id = "lane-" .. lane, label = "Lane " .. lane, values = choices }
  end

  function game.record(chosen, random)
    local record, taken, spare = rules.new_record(random), {}, {}
    for lane = 1, #rules.lanes do
      local id = chosen["lane-" .. lane]
      if taken[id] then return nil, realms[id].name .. " is in two lanes. Choose different realms." end
      taken[id] = id ~= RANDOM.id
    end
    for _, realm in ipairs(layout.realms) do spare[#spare + 1] = not taken[realm.id] and realm.id or nil end
    for lane = 1, #rules.lanes do
      local id = chosen["lane-" .. lane]
      record.realms[lane] = taken[id] and id or table.remove(spare, random(#spare))
    end
    record.start = tonumber(chosen.start) or record.start
    return record
  end

  -- It replays to the same position, but lists the undealt cards in the order of the box.
  function game.public_record(record, state)
    if rules.player(state) and (record.seed or game.has_secrets) then return nil end
    local public, undealt, pile = copy(record), {}, rules.cards_in(state, "deck")
    public.deck = { table.unpack(record.deck, 1, #record.deck - #pile) }
    for index = #public.deck + 1, #record.deck do undealt["playing/" .. record.deck[index]] = true end
    for _, card in ipairs(rules.outline.cards) do
      public.deck[#public.deck + 1] = undealt[card.card] and card.id or nil
    end
    return public
  end

  game.reveals = game.has_secrets and game.reveals or nil

  -- A player takes their own card, even when there is only one way to.
  function game.forced(state)
    local moves = rules.moves(state)
    return #moves == 1 and (moves[1]:find("^pay ") or moves[1]:find("^reveal ")) and moves[1] or nil
  end

  -- The standing, with each lane's `realm` and its `lead` in words.
  local function standing(state)
    if known.state == state then return known.now end
    known = { state = state, now = rules.standing(state), choice = rules.choice(state) }
    for number, lane in ipairs(known.now.lanes) do
      local leader, scores = lane.leader, lane.scores
      lane.realm = realms[rules.cell(state, rules.cards_in(state, "realm:" .. number)[1], "id")]
      lane.lead = lane.realm.is_scored and "Tied at " .. scores[1] or "No card yet"
      if leader > 0 then
        local how = lane.realm.is_scored and scores[leader] .. " to " .. scores[3 - leader] or "with the last card"
        lane.lead = names[leader] .. (rules.player(state) and " leads " or " wins ") .. how
      end
    end
    return known.now
  end

  function game.status(position)
    local state, status = position.state, general.status(position)
    local now, rows = standing(state), {}
    for number, lane in ipairs(now.lanes) do
      local cards, details = rules.cards_in(state, "lanes:" .. number), {}
      local last, bonus = cards[#cards], lane.bonus
      details[1] = last and "Last card: " .. (rules.get(state, "face_down", last) and "face-down " or "")
        .. rules.cell(state, last, "label")
      details[#details + 1] = bonus[1] + bonus[2] > 0 and "Muster +" .. bonus[1] .. " / +" .. bonus[2] or nil
      rows[number] = {
        title = "Lane " .. number .. ": " .. lane.realm.name, value = lane.lead, colour = COLOURS[lane.leader],
        detail = lane.realm.summary .. (details[1] and "\n" or "") .. table.concat(details, ". "),
      }
    end
    rows[#rows + 1] = {
      title = "Hands", value = names[1] .. " " .. now.hands[1] .. ", " .. names[2] .. " " .. now.hands[2],
      detail = "The higher total wins if the lanes name no winner.",
    }
    status.rows = { table.unpack(rows, 1, math.min(#rows, MOST_ROWS)) }
    status.stage = "Round " .. rules.value(state, "round_number") .. " of " .. rules.value(state, "rounds")
    status.prompt = known.choice and not game.has_secrets and known.choice.prompt
      or known.choice and status.prompt or rules.value(state, "verdict")
    return status
  end

  function game.turn(position, seat)
    local turn, buttons = general.turn(position, seat), {}
    local picked = type(position.selected[seat]) == "table" and position.selected[seat] or {}
    local card = layout.names["playing/" .. (picked[#picked] or ""):sub(#"card " + 1)]
    if not turn then return nil end
    if card and turn.choices[1] and turn.choices[#turn.choices].label == "Back" then
      turn.prompt = "Where does the " .. card .. " go?"
      return turn
    end
    for _, button in ipairs(turn.choices) do buttons[#buttons + 1] = not button.dim and button or nil end
    turn.choices = buttons
    return turn
  end

  local decorate = require("table_signs")(rules, names)
  function game.scene(position)
    return decorate(general.scene(position), position, standing(position.state))
  end

  return game
end
