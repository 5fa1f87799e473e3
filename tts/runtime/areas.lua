-- Helpers for a game's table.lua. An area is { x, z, width, depth }, by its centre. Those of the
-- table's plan also have { name, seat, turn, size, columns, slots }.
local data = require("data")

local areas = {}

local GAP = 0.2

-- The rotation at which a piece reads upright for seat 1, on the near side, and for seat 2.
areas.FACING = { 180, 0 }

-- A step to the right and ahead as x and z, for someone who looks along rotY `turn`.
local function turned(right, ahead, turn)
  local sine, cosine = math.sin(math.rad(turn)), math.cos(math.rad(turn))
  return right * cosine + ahead * sine, ahead * cosine - right * sine
end

-- The x and z of a point that is measured from an area's centre, as the area reads.
function areas.point(area, right, ahead)
  local x, z = turned(right, ahead, (area.turn or 180) - 180)
  return area.x + x, area.z + z
end

function areas.holds(area, x, z, margin)
  local right, ahead = turned(x - area.x, z - area.z, 180 - (area.turn or 180))
  margin = margin or 0
  return math.abs(right) <= area.width / 2 + margin and math.abs(ahead) <= area.depth / 2 + margin
end

-- `seat` is nil or 0 for a shared area.
function areas.named(name, seat)
  for _, area in ipairs(data.areas) do
    if area.name == name and area.seat == (seat or 0) then
      return area
    end
  end
  return nil
end

-- The smallest of the plan's areas at a point, and the number of its nearest slot.
function areas.at(x, z)
  local found, nearest, least = nil, nil, math.huge
  for _, area in ipairs(data.areas) do
    local is_smaller = not found or area.width * area.depth < found.width * found.depth
    found = is_smaller and areas.holds(area, x, z) and area or found
  end
  for number, slot in ipairs(found and found.slots or {}) do
    local distance = (slot.x - x) * (slot.x - x) + (slot.z - z) * (slot.z - z)
    if distance < least then
      nearest, least = number, distance
    end
  end
  return found, nearest
end

-- The width and depth of one piece of a deck, at size 1.
function areas.shape(deck)
  return data.decks[deck].shape
end

-- The size at which a card of `shape` just fills an area.
function areas.fit(area, shape)
  return math.min(area.width / shape.width, area.depth / shape.depth)
end

-- Room for `count` cards of `shape`, as large as will fit, up to `largest`. Returns a function that
-- gives the place of each, { x, z, turn, size }, in reading order for `seat`.
function areas.grid(area, shape, count, largest, seat)
  local size, columns = 0, 1
  for across = 1, count do
    local down = math.ceil(count / across)
    local cell = { width = area.width / across - GAP, depth = area.depth / down - GAP }
    local fit = math.min(largest, areas.fit(cell, shape))
    if fit >= size then
      size, columns = fit, across
    end
  end
  local sign = seat == 2 and -1 or 1
  local step_x = area.width / columns
  local step_z = math.min(area.depth / math.ceil(count / columns), shape.depth * size + 3 * GAP)
  return function(index)
    local column, row = (index - 1) % columns, math.floor((index - 1) / columns)
    return {
      x = area.x + sign * ((column + 0.5) * step_x - area.width / 2),
      z = area.z + sign * (area.depth / 2 - (row + 0.5) * step_z),
      turn = areas.FACING[seat],
      size = size,
    }
  end
end

-- The place, { x, z, turn, size }, of one of the `count` pieces in an area of the plan: on its
-- slot, or else side by side with the others.
function areas.place(area, shape, index, count)
  local slot = area.slots[index] or count == 1 and area
  if slot then
    return { x = slot.x, z = slot.z, turn = area.turn, size = area.size }
  end
  local upright = { x = 0, z = 0, width = area.width, depth = area.depth }
  local place = areas.grid(upright, shape, count, area.size, 1)(index)
  local x, z = areas.point(area, place.x, place.z)
  return { x = x, z = z, turn = area.turn, size = place.size }
end

-- A flat sign that covers an area and faces `seat`. With an `intent` it is a button.
function areas.plate(id, area, seat, label, colour)
  return {
    id = id,
    plate = true,
    x = area.x,
    z = area.z,
    width = area.width,
    depth = area.depth,
    turn = area.turn or areas.FACING[seat],
    label = label,
    colour = colour,
  }
end

return areas
