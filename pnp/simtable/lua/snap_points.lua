-- The snap points of the table and of the objects on it.

local pieces = require("pieces")
local shapes = require("shapes")
local vectors = require("vectors")
local world = require("world")

local snap_points = {}

-- Each as { x, z, turn, tags } on the table, but for those of the piece `except`.
function snap_points.all(except)
  local found = {}
  local function add(points, holder)
    for _, point in ipairs(pieces.entries(points, "table")) do
      local at = vectors.new(world.or_else(point.Position, {}))
      if holder then at = vectors.new(shapes.to_world(holder, at.x, at.y, at.z)) end
      local turn = type(point.Rotation) == "table" and vectors.new(point.Rotation).y or nil
      found[#found + 1] = {
        x = at.x,
        z = at.z,
        turn = turn and turn + (holder and holder.ry or 0),
        tags = pieces.entries(point.Tags, "string"),
      }
    end
  end
  add(world.global.data.SnapPoints)
  for _, piece in ipairs(pieces.all) do
    if piece.data.AttachedSnapPoints and piece ~= except then
      add(piece.data.AttachedSnapPoints, piece)
    end
  end
  return found
end

return snap_points
