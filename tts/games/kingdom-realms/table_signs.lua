-- Adds the signs and scores to the general scene, and tidies its supply and its openings.
local areas = require("runtime.areas")

local PLATES = { plain = "#232a3b", open = "#1f7a48", "#e9e4d6", "#2565b8" }
local INKS = { "#1b1f2a", "#ffffff" }
local LIGHTS = { open = "#4fe08a", acting = "#ff8a3d" }
local SCORE = { side = 2.3, offset = 3.3 }

return function(rules, names)
  -- A supply card keeps the place that it was dealt to.
  local function keep_places(by_id, position, seat)
    local dealt, slots = rules.cards_in(position.state, "supply"), areas.named("supply").slots
    for back = #(position.earlier or {}) - 1, 1, -1 do
      local earlier = rules.cards_in(position.earlier[back], "supply")
      if #earlier < #dealt or #dealt == #slots then break end
      dealt = earlier
    end
    for index, card in ipairs(#dealt <= #slots and dealt or {}) do
      local piece, button = by_id["card " .. card], by_id["button " .. seat .. " card " .. card]
      if piece and piece.place.key == "supply" then
        local x, z = slots[index].x - piece.x, slots[index].z - piece.z
        for _, each in ipairs({ piece, button }) do each.x, each.z = each.x + x, each.z + z end
      end
    end
  end

  -- The button of a lane or a hand lies where the card will.
  local function move_opening(button, area, scene)
    local count, shape = 0, areas.shape("playing")
    for _, piece in ipairs(scene) do count = count + (piece.card and areas.holds(area, piece.x, piece.z) and 1 or 0) end
    local slot = area.slots[count + 1]
    if slot then
      button.x, button.z, button.width, button.depth = slot.x, slot.z, shape.width * area.size, shape.depth * area.size
      button.label, button.lift, button.light = button.label:gsub(" ", "\n"), nil, nil
    end
  end

  local function add_lane(scene, number, lane, is_open)
    local whole = areas.named("lanes:" .. number)
    for side = 1, 2 do
      local sign, leads = areas.named("lane-sign:" .. number, side), lane.leader == side
      local words, colour = lane.realm.summary .. "\n" .. lane.lead, is_open and PLATES.open or PLATES.plain
      scene[#scene + 1] = areas.plate(sign.name .. " " .. side, sign, side, words, colour)
      local box = { x = whole.x + (2 * side - 3) * SCORE.offset, z = 0, width = SCORE.side, depth = SCORE.side }
      local score = lane.realm.is_scored and lane.scores[side] or leads and "Last" or "-"
      local plate = areas.plate("score " .. number .. " " .. side, box,
        side, names[side] .. "\n" .. score, PLATES[leads and side or "plain"])
      plate.ink, plate.type = leads and INKS[side] or nil, 0.7
      scene[#scene + 1] = whole.width > 2 * SCORE.offset + SCORE.side and plate or nil
    end
  end

  return function(scene, position, now)
    local state, by_id = position.state, {}
    local seat = rules.player(state) or 0
    local arriving = seat -- the side of the picked card, which under Bold fives may be the other's
    for _, piece in ipairs(scene) do
      by_id[piece.id] = piece
      if piece.card and piece.light == LIGHTS.open and piece.place.sides then arriving = piece.z > 0 and 2 or 1 end
    end
    keep_places(by_id, position, seat)
    for number, lane in ipairs(now.lanes) do
      local opening = by_id["button " .. seat .. " lanes:" .. number]
      if opening then
        move_opening(opening, areas.named("lanes:" .. number, arriving), scene)
        by_id["card " .. rules.cards_in(state, "realm:" .. number)[1]].light = LIGHTS.open
      end
      add_lane(scene, number, lane, opening)
    end
    for side = 1, 2 do
      local opening, label = by_id["button " .. side .. " hand-" .. side], names[side] .. "'s hand: " .. now.hands[side]
      if opening then move_opening(opening, areas.named("hand", side), scene) end
      scene[#scene + 1] = areas.plate("hand " .. side, areas.named("hand-sign", side), side, label, PLATES.plain)
    end
    -- The card whose toll or effect is due, and the one that it could swap with
    local acting = seat > 0 and not position.free and by_id["card " .. rules.value(state, "acting")]
    if acting then
      local traded = rules.moves(state).swap and by_id["card " .. rules.value(state, "traded")]
      acting.light = acting.light or LIGHTS.acting
      if rules.moves(state).hide then
        acting.label, acting.intent = "Hide", { seat = seat, move = "hide" }
      elseif rules.moves(state).pass then
        acting.label, acting.intent = "Decline", { seat = seat, move = "pass" }
      end
      if traded then traded.light, traded.label, traded.intent = "#ffd24a", "Trade", { seat = seat, move = "swap" } end
    end
    return scene
  end
end
