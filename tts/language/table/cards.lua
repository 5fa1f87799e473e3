-- Lays out the cards of every zone.
--
-- What everyone sees is drawn from a spectator's view, with a decoy's back for each hidden card. Over
-- that lie the cards that only some may see, which are invisible to the rest.
local areas = require("runtime.areas")
local copy = require("runtime.copy")
local stacks_of = require("language.table.stacks")

local THICKNESS, PRIVATE_LIFT, PLATE_LIFT = 0.01, 0.05, 0.16
local THICKEST = 30 -- decoys in a pile
local BADGE, MARK = "#1b1f2a", "#8a2f2a"
local CROWD = 1.6 -- how far several tokens may spill over a small slot

return function(kit)
  local rules, layout, places, sights = kit.rules, kit.layout, kit.places, kit.sights
  local rank = {}
  for index, card in ipairs(kit.outline.cards) do
    rank[card.card] = index
  end

  local function deck_of(key)
    return key:match("^[^/]*")
  end

  local function item_of(entry, id, is_open, count)
    return { entry = entry, id = id, is_open = is_open and entry.card ~= nil, marks = kit.values.marks(entry, count) }
  end

  -- By card, the place that it was in before the last move, or at once, before the step.
  local function origins(position, all)
    local states, found = position.earlier or {}, {}
    for _, place in ipairs(states[#states - 1] and all or {}) do
      for _, card in ipairs(rules.cards_in(states[#states - 1], place.key)) do
        found["card " .. card] = place
      end
    end
    return found
  end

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
      add_plate(drawing, places.plate(pile.id, spot, 0, 0, width, depth), "?", BADGE, {}).lift = 0
    end
    return pile
  end

  local function add_card(drawing, spot, item, lift)
    local piece, entry = copy(spot), item.entry
    piece.id, piece.key, piece.lift = item.id, entry.card, lift
    piece.place, piece.card, piece.shape = drawing.place, entry.id, areas.shape(deck_of(entry.card))
    piece.owner, piece.down = drawing.owner, entry.face_down and not drawing.owner
    piece.only = not drawing.is_free and drawing.only or nil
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
    local stacks = stacks_of(items, box, shape, place.style.is_grouped, is_crowded and function()
      return box.size
    end or places.fit)
    local spot_of = places.spread(box, shape, #stacks, place.style.is_hand or box.is_slot)
    for index, stack in ipairs(stacks) do
      local spot = spot_of(index)
      if place.player == 0 and not place.sides and drawing.is_from_afar then
        spot.turn = (spot.turn + 180) % 360
      end
      add_stack(drawing, spot, stack, name .. " " .. index)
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

  -- Cards that all can see come first in a hidden hand, so that both layers leave them one spot.
  local function in_order(items, place)
    if not place.style.is_hand or place.zone.sight == "all" then
      return items
    end
    for index, item in ipairs(items) do
      local is_ranked = item.is_open or item.is_elsewhere
      item.rank = (item.entry.shown and 0 or 1e6) + (is_ranked and rank[item.entry.card] or 0) + index / 1e4
    end
    table.sort(items, function(a, b)
      return a.rank < b.rank
    end)
    return items
  end

  local function public_items(drawing, view, state)
    local place, items = drawing.place, {}
    local cards, is_open = rules.cards_in(state, place.key), place.zone.sight == "all"
    for index, entry in ipairs(view.zones[place.key]) do
      local id = is_open and "card " .. cards[index] or "shown " .. place.key .. " " .. index
      items[index] = item_of(entry, id, is_open or entry.shown, view.players)
    end
    local reals = {}
    for _, card in ipairs(drawing.is_free and not is_open and cards or {}) do
      table.insert(reals, math.random(#reals + 1), rules.cell(state, card, "card"))
    end
    for _, item in ipairs(drawing.is_free and not is_open and items or {}) do
      for index = #reals, 1, -1 do
        if item.is_open and reals[index] == item.entry.card then
          table.remove(reals, index)
          break
        end
      end
    end
    for _, item in ipairs(items) do
      item.real = not item.is_open and table.remove(reals) or nil
    end
    return in_order(items, place)
  end

  -- The seat's own sight of a zone. What all can see there is only left room for.
  local function add_private(drawing, position, seat, only, public)
    local place, view, items, is_public = drawing.place, sights.view(position, seat), {}, {}
    local cards, is_new = rules.cards_in(sights.state(position, seat), place.key), false
    for _, item in ipairs(public) do
      is_public[item.id] = item.is_open
    end
    for index, entry in ipairs(view.zones[place.key]) do
      local id = "card " .. cards[index]
      local item = item_of(entry, id, true, view.players)
      item.is_elsewhere = is_public[id] or entry.shown and #drawing.moved[seat] == 0 or not entry.card
      item.id = drawing.is_laid[id] and id .. " for " .. seat or id
      items[index], is_new = item, is_new or not item.is_elsewhere
    end
    if is_new then
      local own = copy(drawing)
      own.owner, own.only = seat, only
      add_items(own, in_order(items, place))
    end
  end

  -- A seat that sees into a hidden zone, its owner before all, and the seats that look with it.
  local function keeper_of(position, place, moved)
    local only, keeper = sights.insiders(place.zone.sight, place.player, rules.count(position.state)), nil
    for _, seat in ipairs(only) do
      keeper = sights.is_person(position, seat) and (seat == place.player or not keeper) and seat or keeper
    end
    return keeper, keeper and #moved[keeper] > 0 and { keeper } or only
  end

  return function(scene, position)
    local view = sights.view(position, 0)
    local all, state = places.all(view.players), sights.shown_state(position, 0)
    local reader = places.area("player-sign", position.reader or 1)
    local drawing = {
      scene = scene, origins = origins(position, all), is_free = position.free, is_laid = {},
      moved = position.drafts, source = #(position.earlier or {}) == 1 and all[layout.source] or nil,
      is_from_afar = reader and reader.turn == 0 or not reader and position.reader == 2,
    }
    for _, place in ipairs(all) do
      for _, card in ipairs(place.zone.sight == "all" and rules.cards_in(state, place.key) or {}) do
        drawing.is_laid["card " .. card] = true
      end
    end
    for _, place in ipairs(all) do
      if place.box then
        local keeper, only = keeper_of(position, place, drawing.moved)
        drawing.place, drawing.keeper = place, keeper
        local public = public_items(drawing, view, state)
        for _, item in ipairs(position.free and keeper and public or {}) do
          item.is_elsewhere = not item.is_open
        end
        add_items(drawing, public)
        if keeper and place.zone.sight ~= "all" then
          add_private(drawing, position, keeper, only, public)
        end
        for seat = 1, place.zone.sight == "all" and view.players or 0 do
          if #drawing.moved[seat] > 0 and sights.is_person(position, seat) and position.own then
            add_private(drawing, position, seat, { seat }, public)
          end
        end
      end
    end
  end
end
