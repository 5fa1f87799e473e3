-- Where each zone and slot lies. A place is { key, label, zone, player, slot, box, sides, style },
-- and its box is { x, z, width, depth, turn, size }.
local areas = require("runtime.areas")
local lineup = require("runtime.lineup")

local GAP = 0.06 -- between two cards in a row, as a share of a card's width
local FOOT = 0.17 -- below a card, for its button, as a share of its depth
local MARGIN = 0.08

return function(kit)
  local places = { FOOT = FOOT }
  local known = { chairs = nil }

  local function area_of(name, player)
    return areas.named(name, player > 0 and lineup.chairs[player] or 0)
  end
  places.area = area_of

  -- Whether the person to move sits at the far side of the table.
  function places.is_from_afar(position)
    local sign = area_of("player-sign", position.reader or 1)
    return sign and sign.turn == 0 or not sign and position.reader == 2
  end

  local function slot_box(zone, player, slot)
    local area = area_of(zone.name, player)
    local point, cell = area and area.slots[slot], kit.layout.zones[zone.name].cell
    return point and {
      x = point.x, z = point.z, width = cell[1], depth = cell[2],
      turn = area.turn, size = area.size, is_slot = true,
    }
  end

  local function place_of(zone, player, slot, count)
    local suffix = slot and ":" .. slot or ""
    local place = { zone = zone, player = player, slot = slot, style = kit.layout.zones[zone.name] }
    place.key = zone.name .. (player > 0 and "-" .. player or "") .. suffix
    place.label = (player > 0 and "player " .. player .. "'s " or "") .. zone.label .. (slot and " " .. slot or "")
    place.box = area_of(zone.name .. suffix, player) or slot and slot_box(zone, player, slot) or nil
    if zone.sides and player == 0 and area_of(zone.name .. suffix, 1) then
      place.sides = {}
      for side = 1, count do
        place.sides[side] = area_of(zone.name .. suffix, side)
      end
    end
    return place
  end

  -- A list, which also has each place under its key. One with no box is not on the table.
  function places.all(count)
    local chairs = count .. ":" .. table.concat(lineup.chairs, " ")
    if known.chairs ~= chairs then
      known = { chairs = chairs, list = {} }
      for _, zone in ipairs(kit.outline.zones) do
        for player = zone.each_player and 1 or 0, zone.each_player and count or 0 do
          for slot = 1, math.max(zone.slots, 1) do
            local place = place_of(zone, player, zone.slots > 0 and slot or nil, count)
            known.list[#known.list + 1], known.list[place.key] = place, place
          end
        end
      end
    end
    return known.list
  end

  -- The smallest place at a point.
  function places.at(count, x, z)
    local found = nil
    for _, place in ipairs(places.all(count)) do
      local box = place.box
      if box and areas.holds(box, x, z, MARGIN) then
        local is_smaller = not found or box.width * box.depth < found.box.width * found.box.depth
        found = is_smaller and place or found
      end
    end
    return found
  end

  -- The largest size at which `count` pieces fit a box, and in how many columns.
  function places.fit(box, shape, count)
    local size, columns = 0, 1
    for across = 1, count do
      local down = math.ceil(count / across)
      local wide = (box.width - MARGIN) / (shape.width * (across + (across - 1) * GAP))
      local deep = (box.depth - MARGIN) / (shape.depth * (down + (down - 1) * FOOT))
      local fit = math.min(box.size, wide, deep)
      if fit >= size - 0.001 then
        size, columns = fit, across
      end
    end
    return size, columns
  end

  -- Gives the spot, { x, z, turn, size }, of each of `count` pieces. Hands are centred; elsewhere a
  -- piece keeps its spot as others arrive.
  function places.spread(box, shape, count, is_centred)
    local size, columns = places.fit(box, shape, count)
    local rows = math.ceil(count / columns)
    local step_x, step_z = shape.width * size * (1 + GAP), shape.depth * size * (1 + FOOT)
    local most = math.floor((box.width - MARGIN + shape.width * size * GAP) / step_x + 0.01)
    columns = is_centred and math.ceil(count / rows) or math.max(columns, most)
    local slack = box.depth - MARGIN - rows * step_z + shape.depth * size * FOOT
    local rise = 0
    if not box.is_slot and slack > 0.3 * size then
      rise = (is_centred and math.min(slack, shape.depth * size * FOOT) or slack - 0.15 * size) / 2
    end
    return function(index)
      local point = box.slots and count <= #box.slots and box.slots[index]
      if point then
        return { x = point.x, z = point.z, turn = box.turn, size = box.size }
      end
      local column, row = (index - 1) % columns, math.floor((index - 1) / columns)
      local across = is_centred and math.min(columns, count - row * columns) or columns
      local right, ahead = (column - (across - 1) / 2) * step_x, ((rows - 1) / 2 - row) * step_z
      local x, z = areas.point(box, right, ahead + rise)
      return { x = x, z = z, turn = box.turn, size = size }
    end
  end

  -- A plate so far to the right of a spot, and so far ahead.
  function places.plate(id, spot, right, ahead, width, depth)
    local x, z = areas.point(spot, right, ahead)
    return areas.plate(id, { x = x, z = z, width = width, depth = depth, turn = spot.turn })
  end

  return places
end
