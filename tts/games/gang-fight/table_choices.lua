-- What a player can do, as buttons on their own screen and as drops on the mat.
-- While placing, a player's draft holds an id or "" for each of the six slots.
local areas = require("runtime.areas")

local SLOTS, EMPTY = 6, ""
local DROP_MARGIN = 0.6
local HALF_A_COLUMN = 4.2

return function(rules, facts, layout, words)
  local choices = {}

  -- In the order of the draw. Any other order would tell the opponent something of who is who.
  function choices.drawn(position, seat)
    return { table.unpack(position.record.gangs[seat], 1, SLOTS) }
  end

  function choices.slot_of(position, seat, id)
    for slot = 1, SLOTS do
      if (position.drafts[seat][slot] or EMPTY) == id then
        return slot
      end
    end
    return nil
  end

  -- Puts a fighter in a slot, or with no slot back in the tray. Whoever was there changes places.
  function choices.placing(position, seat, id, slot)
    local draft, before = {}, choices.slot_of(position, seat, id)
    for each = 1, SLOTS do
      draft[each] = position.drafts[seat][each] or EMPTY
    end
    if before then
      draft[before] = slot and draft[slot] or EMPTY
    end
    if slot then
      draft[slot] = id
    end
    return { seat = seat, draft = draft }
  end

  function choices.placing_next(position, seat, id)
    return choices.placing(position, seat, id, choices.slot_of(position, seat, EMPTY))
  end

  -- Nil until all six are placed.
  function choices.ready(position, seat)
    local moves = {}
    for slot, id in ipairs(position.drafts[seat]) do
      moves[slot] = "place " .. id
    end
    return not choices.slot_of(position, seat, EMPTY) and { seat = seat, seal = moves } or nil
  end

  local function slot_name(slot)
    return slot <= 3 and "front " .. slot or "support " .. (slot - 3)
  end

  local function about(fighter)
    local numbers = (fighter.hero and "Hero " or "") .. fighter.attack .. " / " .. fighter.defence
    return (fighter.name or fighter.id) .. "\n" .. numbers, layout.texts[fighter.card]
  end

  local turns = {}

  function turns.place(position, seat)
    local list, rest = {}, { drafts = { [seat] = position.drafts[seat] } }
    for _, fighter in ipairs(choices.drawn(position, seat)) do
      if not choices.slot_of(position, seat, fighter.id) then
        local label, tip = about(fighter)
        local intent = choices.placing_next(position, seat, fighter.id)
        list[#list + 1] = { label = label, tip = tip, intent = intent, main = true }
        rest.drafts[seat] = choices.placing_next(rest, seat, fighter.id).draft
      end
    end
    local unplaced, slot = #list, choices.slot_of(position, seat, EMPTY)
    if slot then
      list[#list + 1] =
        { label = "Place the rest", intent = { seat = seat, draft = rest.drafts[seat] } }
    else
      list[1] = { label = "Ready", intent = choices.ready(position, seat), main = true }
    end
    if unplaced < SLOTS then
      list[#list + 1] = { label = "Start again", intent = { seat = seat, draft = {} } }
    end
    local prompt = slot
      and "Drag your fighters into place, or pick one for " .. slot_name(slot) .. "."
    return prompt or "Drag fighters to swap them, or press Ready.", list
  end

  function turns.speed(position, seat)
    local dice, list = facts(position.state).sides[seat].rolled, {}
    for index, move in ipairs(rules.legal(rules.alone(position.state, seat))) do
      local speed = tonumber(move:sub(#"speed " + 1))
      local label = "Speed " .. speed .. "\n" .. words.counted(dice[1] + dice[2] - speed, "token", "tokens")
      list[index] = { label = label, intent = { seat = seat, seal = { move } }, main = true }
    end
    return "Which die is speed? Only you see this choice.", list
  end

  -- The options of the open choice in the order of the rules; false for one that is refused.
  function choices.options(view, seat)
    local list, slots = {}, view.sides[seat].slots
    for index, option in ipairs(view.choice.options) do
      local label, tip, column = option.label, nil, tonumber(option.move:sub(-1))
      if view.phase == "pick" then
        label = "Column " .. column .. "\n" .. slots[column].name
      elseif view.phase == "advance" and not option.reason then
        label, tip = about(slots[3 + column])
        label = "From " .. column .. ": " .. label
      end
      local intent = { seat = seat, move = option.move }
      list[index] = not option.reason
        and { label = label, tip = tip, intent = intent, main = option.move ~= "pass", column = column }
    end
    return list
  end

  local function open_turn(position, seat)
    local view, list = facts(position.state), {}
    for _, choice in ipairs(choices.options(view, seat)) do
      list[#list + 1] = choice or nil
    end
    return view.choice.prompt, list
  end

  local function support_of(side)
    local names = {}
    for column = 1, 3 do
      local fighter = side.slots[3 + column]
      names[#names + 1] = fighter and fighter.name .. " " .. fighter.attack .. "/" .. fighter.defence or nil
    end
    return #names > 0 and "\nYour support: " .. table.concat(names, ", ") or ""
  end

  function choices.turn(position, seat)
    local view, prompt, list = facts(position.state), "Waiting for your opponent.", {}
    if position.acting[seat] then
      prompt, list = (turns[view.phase] or open_turn)(position, seat)
    elseif position.sealed[seat] and #rules.moves(rules.alone(position.state, seat)) > 1 then
      prompt = view.phase == "speed" and "You chose " .. position.sealed[seat][1] .. ". " .. prompt
        or prompt
      list[1] = { label = "Change", intent = { seat = seat, unseal = true } }
    end
    return { prompt = prompt .. support_of(view.sides[seat]), choices = list }
  end

  local function drop_fighter(position, piece, x, z)
    local places = layout.sides[piece.mover]
    for slot, area in ipairs(places.slots) do
      if math.abs(x - area.x) < HALF_A_COLUMN and areas.holds(area, area.x, z, 0.15) then
        return choices.placing(position, piece.mover, piece.fighter, slot)
      end
    end
    if areas.holds(places.tray, x, z, DROP_MARGIN) then
      return choices.placing(position, piece.mover, piece.fighter, nil)
    end
    return { refusal = "Drop the fighter on one of your own six places." }
  end

  -- Attack is counted to the fighter's left, as its owner sees it, and defence to its right.
  local function drop_token(position, piece, x, z)
    local seat = piece.mover
    local front = layout.sides[seat].slots[facts(position.state).column]
    if math.abs(x - front.x) < HALF_A_COLUMN and areas.holds(front, front.x, z, DROP_MARGIN) then
      return { seat = seat, move = (x < front.x) == (seat == 1) and "attack" or "defend" }
    end
    local is_back = areas.holds(layout.sides[seat].tokens, x, z, DROP_MARGIN)
    return not is_back and { refusal = "Drop the token on your fighter's attack or defence." }
      or nil
  end

  function choices.drop(position, piece, x, z)
    return (piece.fighter and drop_fighter or drop_token)(position, piece, x, z)
  end

  return choices
end
