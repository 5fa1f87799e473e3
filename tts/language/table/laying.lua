-- Turns the cards of one zone into pieces: single cards, piles, and their counts and marks.
--
-- An item is { entry, id, marks, is_open }, or has `is_elsewhere` if it only keeps a spot free.
local areas = require("runtime.areas")
local copy = require("runtime.copy")
local stacks_of = require("language.table.stacks")

local THICKNESS, PRIVATE_LIFT, PLATE_LIFT = 0.01, 0.05, 0.16
local THICKEST = 30 -- decoys in a pile
local BADGE, MARK = "#1b1f2a", "#8a2f2a"
local FAN_STEP, MOST_FANNED = 0.36, 8
local RIM = "#ffffff" -- sets a token off from the board under it
local CROWD = 1.6 -- how far several tokens may spill over a small slot

local function deck_of(key)
  return key:match("^[^/]*")
end

return function(kit)
  local layout, places = kit.layout, kit.places

  local function add_plate(drawing, plate, label, colour, piece)
    plate.label, plate.colour, plate.lift = label, colour, (piece.lift or 0) + PLATE_LIFT
    plate.owner, plate.only = piece.owner, piece.only
    table.insert(drawing.scene, plate)
    return plate
  end

  local function add_badges(drawing, piece, stack, name)
    local shape, top = piece.shape, stack[#stack]
    local width, depth = shape.width * piece.size, shape.depth * piece.size
    local side = math.max(0.3, math.min(width, depth) * 0.3)
    if #stack > 1 then
      local badge = places.plate("count " .. name, piece, (width - side) / 2, (depth - side) / 2, side * 1.3, side)
      add_plate(drawing, badge, tostring(#stack), BADGE, piece).lift = 2 * PLATE_LIFT + THICKNESS * #stack
    end
    if #top.marks > 0 then
      local band = places.plate("marks " .. name, piece, 0, 0, width * 0.8, side * 0.75 * #top.marks)
      add_plate(drawing, band, table.concat(top.marks, "\n"), MARK, piece)
    end
    local owner = drawing.place.zone.sides and not drawing.place.sides and top.entry.side
    if owner then
      local foot = depth * places.FOOT * 0.85
      local tag = places.plate("side " .. name, piece, 0, -(depth + foot) / 2, width, foot)
      local colours = layout.colours[kit.names[owner]]
      add_plate(drawing, tag, kit.names[owner], colours.plate, piece)
      tag.ink, tag.lift = colours.ink, 0
    end
  end

  -- What lies under the top card can be searched, if all may see it.
  local function add_pile(drawing, spot, stack, name)
    local keys, is_open = {}, stack[1].is_open
    for index = #stack, math.max(1, (is_open or drawing.is_free) and 1 or #stack - THICKEST + 1), -1 do
      local item = stack[index]
      keys[#keys + 1] = item.is_open and item.entry.card or item.real or drawing.place.style.decoy
      is_open = is_open and item.is_open
    end
    local pile = copy(spot)
    pile.id, pile.name, pile.keys = "pile " .. name, kit.values.capital(drawing.place.zone.label), keys
    pile.down, pile.open = not is_open or stack[#stack].entry.face_down, is_open and #keys > 1
    pile.shape, pile.unseen_by = areas.shape(deck_of(keys[1])), not is_open and drawing.keeper or nil
    if layout.is_card[deck_of(keys[1])] then
      table.insert(drawing.scene, pile)
    elseif not is_open then -- a token's back may be its face, so a plate stands in
      local width, depth = pile.shape.width * spot.size, pile.shape.depth * spot.size
      local plate = add_plate(drawing, places.plate(pile.id, spot, 0, 0, width, depth), "?", BADGE, {})
      plate.lift, plate.unseen_by = 0, pile.unseen_by
    end
    return pile
  end

  local function add_card(drawing, spot, item, lift)
    local piece, entry = copy(spot), item.entry
    piece.id, piece.key, piece.lift = item.id, entry.card, lift
    piece.place, piece.card, piece.shape = drawing.place, entry.id, areas.shape(deck_of(entry.card))
    piece.owner, piece.down = drawing.owner, entry.face_down and not drawing.owner
    piece.only = not drawing.is_free and drawing.only or nil
    piece.light = drawing.place.style.is_on_board and not layout.is_card[deck_of(entry.card)] and RIM or nil
    if entry.turned then
      local short, long = math.min(piece.shape.width, piece.shape.depth), math.max(piece.shape.width, piece.shape.depth)
      piece.turn, piece.size = (piece.turn + 90) % 360, piece.size * short / long
    end
    local origin = drawing.origins[item.id] or drawing.source
    if origin and origin.box and origin ~= drawing.place then
      piece.from = { x = origin.box.x, z = origin.box.z, down = origin.zone.sight ~= "all" }
    end
    table.insert(drawing.scene, piece)
    return piece
  end

  local function add_stack(drawing, spot, stack, name)
    local top = stack[#stack]
    if top.is_elsewhere then
      return
    elseif not top.is_open then
      return add_badges(drawing, add_pile(drawing, spot, stack, name), stack, name)
    end
    local lift = drawing.owner and PRIVATE_LIFT + THICKNESS * (#stack - 1) or 0
    if #stack > 1 and not drawing.owner then
      add_pile(drawing, spot, { table.unpack(stack, 1, #stack - 1) }, name)
      lift = layout.is_card[deck_of(top.entry.card)] and THICKNESS * #stack + 0.02 or 0
    end
    add_badges(drawing, add_card(drawing, spot, top, lift), stack, name)
  end

  -- Large enough for each kind of piece among the items.
  local function shape_of(place, items)
    local shape, has_cards = { width = 0, depth = 0 }, false
    for _, item in ipairs(items) do
      local deck = deck_of(item.is_open and item.entry.card or place.style.decoy)
      local own = areas.shape(deck)
      shape.width, shape.depth = math.max(shape.width, own.width), math.max(shape.depth, own.depth)
      has_cards = has_cards or layout.is_card[deck]
    end
    return shape, has_cards
  end

  -- Shared cards turn to whoever must read them.
  local function facing(drawing, spot)
    if drawing.place.player == 0 and not drawing.place.sides and drawing.is_from_afar then
      spot.turn = (spot.turn + 180) % 360
    end
    return spot
  end

  -- A column in which each card leaves the top of the last one in view.
  local function add_fan(drawing, box, shape, items, name)
    local size = places.fit(box, shape, 1)
    local spare = box.depth - shape.depth * size - 0.2
    local step = math.min(shape.depth * size * FAN_STEP, spare / math.max(#items - 1, 1))
    local column = facing(drawing, { x = box.x, z = box.z, turn = box.turn })
    for index, item in ipairs(items) do
      local x, z = areas.point(column, 0, math.max(spare, 0) / 2 - (index - 1) * step)
      local spot = { x = x, z = z, turn = column.turn, size = size }
      local piece = add_card(drawing, spot, item, 2 * THICKNESS * index)
      piece.card = nil -- it has no room for a button, so it is chosen from the tray
      add_badges(drawing, piece, { item }, name .. " " .. index)
    end
  end

  local function add_box(drawing, box, items, name)
    if #items == 0 then
      return
    end
    local place = drawing.place
    local shape, has_cards = shape_of(place, items)
    local is_crowded = not has_cards and box.is_slot and #items > 1 and not place.style.is_pile
    if is_crowded and places.fit(box, shape, #items) < box.size * 0.7 then
      box = copy(box)
      box.width, box.depth = box.width * CROWD, box.depth * CROWD
    end
    local is_deep = box.depth > shape.depth * box.size * 1.3
    if place.style.is_fanned and is_deep and not drawing.owner and #items <= MOST_FANNED then
      return add_fan(drawing, box, shape, items, name)
    end
    local stacks = stacks_of(items, box, shape, place.style.is_grouped, is_crowded and function()
      return box.size
    end or places.fit)
    local spot_of = places.spread(box, shape, #stacks, place.style.is_hand or box.is_slot)
    for index, stack in ipairs(stacks) do
      add_stack(drawing, facing(drawing, spot_of(index)), stack, name .. " " .. index)
    end
  end

  local function add_items(drawing, items)
    local place = drawing.place
    local name = place.key .. (drawing.owner and " for " .. drawing.owner or "")
    if not place.sides then
      return add_box(drawing, place.box, items, name)
    end
    for side, box in ipairs(place.sides) do
      local own = {}
      for _, item in ipairs(items) do
        own[#own + 1] = (item.entry.side or 1) == side and item or nil
      end
      add_box(drawing, box, own, name .. " side " .. side)
    end
  end

  return add_items
end
