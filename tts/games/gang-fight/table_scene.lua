-- Where every piece lies in a position, and who may see it.
--
-- A hidden fighter lies face up for its owner and masked for all others. Once placed it also lies
-- under a blank card that only its owner sees through, because TTS forgets masks while it loads.
-- The reinforcements are blank cards too, so there is nothing to find in the pile.
local areas = require("runtime.areas")
local copy = require("runtime.copy")

local LIGHTS = { target = "#ffd24a", fight = "#ff8a3d", hidden = "#8f7bd8" }
local PLATES = {
  plain = "#23262e",
  open = "#1f7a48",
  attack = "#a8322a",
  defence = "#2a5f9e",
  falls = "#d9822b",
}
local COVER_LIFT = 0.06
local TOTAL = { width = 2.1, depth = 2.1, offset = 2.95 }
local MOST_TOKENS, MOST_FATIGUE_TOKENS, ROOM_FOR_FALLEN = 9, 6, 6
local STEP_SHARES = { 0.22, 0.24, 0.34, 0.2 } -- of the row, for attack, defend, power and pass
local DIE_SIZE, DIE_OFFSET = 1.4, 1.3

return function(rules, facts, layout, names, choices, words)
  local FIGHTER, TOKEN = layout.shapes.fighter, layout.shapes.token
  local scene, view = nil, nil

  local function add(piece)
    scene[#scene + 1] = piece
    return piece
  end

  local function at(area, shape, seat)
    return { x = area.x, z = area.z, turn = areas.FACING[seat], size = areas.fit(area, shape) }
  end

  -- An area so far to the right of another's centre, and so far ahead, as `seat` sees it.
  local function beside(area, seat, right, ahead, width, depth)
    local sign = seat == 1 and 1 or -1
    return { x = area.x + sign * right, z = area.z + sign * ahead, width = width, depth = depth }
  end

  local function add_plate(name, area, seat, label, colour, intent)
    local plate = add(areas.plate(name .. " of " .. seat, area, seat, label, colour))
    plate.intent = intent or nil
    return plate
  end

  local function add_fighter(place, seat, fighter, is_hidden)
    local pile = layout.sides[seat].reserve
    place.id, place.key, place.fighter = seat .. " " .. fighter.id, fighter.card, fighter.id
    place.owner, place.from = is_hidden and seat or nil, { x = pile.x, z = pile.z, down = true }
    return add(place)
  end

  local function add_drawn(position, seat)
    local places = layout.sides[seat]
    local in_tray = areas.grid(places.tray, FIGHTER, 6, 1.3, seat)
    for index, fighter in ipairs(choices.drawn(position, seat)) do
      local slot = choices.slot_of(position, seat, fighter.id)
      local place = slot and at(places.slots[slot], FIGHTER, seat) or in_tray(index)
      local piece = add_fighter(place, seat, fighter, true)
      if position.acting[seat] then
        piece.mover, piece.label = seat, slot and "Take back" or "Place"
        piece.light = not slot and LIGHTS.target or nil
        piece.intent = (slot and choices.placing or choices.placing_next)(
          position,
          seat,
          fighter.id
        )
      end
    end
    local ready = position.acting[seat] and choices.ready(position, seat)
    if ready then
      add_plate("ready", beside(places.tray, seat, 0, 0, 6, 2.2), seat, "Ready", PLATES.open, ready).type = 1
    end
  end

  local function add_ranks(position, seat)
    for slot, area in ipairs(layout.sides[seat].slots) do
      local fighter = view.sides[seat].slots[slot]
      if fighter then
        local is_hidden = not fighter.is_open
        local piece = add_fighter(at(area, FIGHTER, seat), seat, fighter, is_hidden)
        piece.light = view.spending and slot == view.column and LIGHTS.fight
          or is_hidden and LIGHTS.hidden
          or nil
        if is_hidden and not position.free then
          local cover = add(at(area, FIGHTER, seat))
          cover.id, cover.key, cover.from = "cover of " .. piece.id, layout.cover, piece.from
          cover.down, cover.lift, cover.fixed, cover.unseen_by = true, COVER_LIFT, true, seat
        end
      end
    end
  end

  -- In free play they are the real cards, but in a new order.
  local function add_reinforcements(position, seat)
    local side, area, order = view.sides[seat], layout.sides[seat].reserve, {}
    local count = #side.reinforcements
    if position.free then
      local place = areas.grid(area, FIGHTER, math.max(count, 1), 1.2, seat)
      for index, fighter in ipairs(side.reinforcements) do
        table.insert(order, math.random(index), fighter)
      end
      for index, fighter in ipairs(order) do
        add_fighter(place(index), seat, fighter, true).down = true
      end
    elseif count > 0 then
      local pile = add(at(beside(area, seat, 0, 0, 3.4, 4.7), FIGHTER, seat))
      pile.id, pile.name, pile.down, pile.keys =
        "reinforcements of " .. seat, "Reinforcements", true, {}
      for index = 1, count do
        pile.keys[index] = layout.cover
      end
    end
  end

  local function add_losses(position, seat)
    local side, places = view.sides[seat], layout.sides[seat]
    local place =
      areas.grid(places.fallen, FIGHTER, math.max(ROOM_FOR_FALLEN, #side.lost), 1.2, seat)
    for index, fighter in ipairs(side.lost) do
      add_fighter(place(index), seat, fighter, false)
    end
    local name = position.record.names[seat]
    add_plate(
      "sign",
      places.sign,
      seat,
      names[seat] .. ": " .. name .. "\n" .. words.losses(side),
      PLATES.plain
    )
    for _, gang in ipairs(layout.gangs) do
      if gang.name == name then
        local list = add(at(places.list, layout.shapes.list, seat))
        list.id, list.key = "list of " .. seat, "gangs/" .. gang.id
        return
      end
    end
  end

  local function add_token(kind, id, place)
    place.id, place.key = id, layout.tokens[kind]
    return place.key and add(place) or place
  end

  -- The dice stay as they were rolled until both players have chosen.
  local function add_dice(seat)
    local side, area = view.sides[seat], layout.sides[seat].dice
    local is_split = side.speed > 0
    local speed_die = is_split and side.rolled[1] ~= side.speed and 2 or 1
    for die = 1, 2 do
      local right = die == speed_die and -DIE_OFFSET or DIE_OFFSET
      local piece = add(beside(area, seat, right, 0.6))
      piece.id, piece.key = "die " .. die .. " of " .. seat, layout.sides[seat].die
      piece.value, piece.size = side.rolled[die], DIE_SIZE
      local label = not is_split and "Rolled" or die == speed_die and "Speed" or "Strategy"
      local sign = beside(area, seat, right, -1.2, 2.4, 0.9)
      add_plate(right < 0 and "left die" or "right die", sign, seat, label, PLATES.plain)
    end
    if is_split and view.faster == seat then
      add_token(
        "faster",
        "faster",
        at(beside(layout.sides[seat].list, seat, 2.9, 0, 1.8, 1.8), TOKEN, seat)
      )
    end
  end

  local function add_tokens(position, seat)
    local count = view.sides[seat].tokens
    local place = areas.grid(layout.sides[seat].tokens, TOKEN, MOST_TOKENS, 2, seat)
    for index = 1, count do
      local token = add_token("strategy", "token " .. index .. " of " .. seat, place(index))
      token.mover = view.spending and position.acting[seat] and index == count and seat or nil
    end
  end

  -- What a pairing that has yet to fight would begin with.
  local function opening(state, seat, column)
    local own, foe = view.sides[seat].slots[column].number, view.sides[3 - seat].slots[column].number
    return {
      attack = rules.value(state, "attack_of", seat, own, foe, view.faster == seat),
      defence = rules.value(state, "defence_of", seat, own, foe, view.faster == seat),
    }
  end

  local function add_totals(position, column, is_live)
    for seat, side in ipairs(view.sides) do
      local front = layout.sides[seat].slots[column]
      local total = is_live and side or opening(position.state, seat, column)
      for index, kind in ipairs({ "attack", "defence" }) do
        local area = beside(front, seat, TOTAL.offset * (2 * index - 3), 0.9, TOTAL.width, TOTAL.depth)
        local label = (index == 1 and "ATK\n" or "DEF\n") .. total[kind]
        local move = index == 1 and "attack" or "defend"
        local is_open = is_live and position.acting[seat] and rules.moves(position.state)[move]
        local colour, intent = is_live and PLATES[kind] or PLATES.plain, is_open and { seat = seat, move = move }
        add_plate(kind .. " " .. column, area, seat, label, colour, intent).type = 0.75
      end
      if total.falls then
        add_plate("warning", beside(front, seat, TOTAL.offset, -0.9, TOTAL.width, 1.1), seat, "Falls", PLATES.falls)
      end
    end
  end

  local function add_buttons(seat)
    local places, options = layout.sides[seat], choices.options(view, seat)
    local row, edge = places.buttons, -places.buttons.width / 2
    for index, choice in ipairs(options) do
      local width = row.width * (#options == #STEP_SHARES and STEP_SHARES[index] or 1 / #options)
      edge = edge + width
      if choice and view.phase == "pick" then
        local area = { x = places.slots[choice.column].x, z = 0, width = 5, depth = 1.4 }
        add_plate(choice.intent.move, area, seat, "Fight here", PLATES.open, choice.intent)
      elseif choice and view.phase == "advance" then
        local area = beside(places.slots[3 + choice.column], seat, TOTAL.offset + 0.1, 0, 2.3, 1.6)
        add_plate(choice.intent.move, area, seat, "Advance", PLATES.open, choice.intent)
      elseif choice and view.spending then
        local area = beside(row, seat, edge - width / 2, 0, width - 0.2, row.depth)
        add_plate("step " .. index, area, seat, choice.label, PLATES.open, choice.intent)
      end
    end
  end

  local function add_fatigue(fatigue)
    local place = areas.grid(layout.fatigue, TOKEN, MOST_FATIGUE_TOKENS, 2, 1)
    for index = 1, math.min(fatigue, MOST_FATIGUE_TOKENS) do
      add_token("fatigue", "fatigue " .. index, place(index))
    end
  end

  -- Enough tokens to go on by hand, in the middle of the street.
  local function add_spares()
    for row, kind in ipairs({ "strategy", "fatigue" }) do
      local area =
        { x = row == 1 and 0 or 17.2, z = 0, width = row == 1 and 24 or 7.6, depth = 1.3 }
      local count = row == 1 and 2 * MOST_TOKENS or MOST_FATIGUE_TOKENS
      local place = areas.grid(area, TOKEN, count, 2, 1)
      for index = 1, count do
        add_token(kind, "spare " .. kind .. " " .. index, place(index))
      end
    end
  end

  return function(position)
    scene, view = {}, facts(position.state)
    for seat = 1, 2 do
      add_reinforcements(position, seat)
      add_losses(position, seat)
      if view.phase == "place" then
        add_drawn(position, seat)
      else
        add_ranks(position, seat)
        add_dice(seat)
        add_tokens(position, seat)
      end
      if position.acting[seat] and view.choice then
        add_buttons(seat)
      end
    end
    if view.spending then
      add_totals(position, view.column, true)
    end
    for _, column in ipairs(view.choice and view.waiting or {}) do
      add_totals(position, column, false)
    end
    add_fatigue(view.fatigue)
    for _, piece in ipairs(layout.aside) do
      add(copy(piece))
    end
    if position.free then
      add_spares()
    end
    return scene
  end
end
