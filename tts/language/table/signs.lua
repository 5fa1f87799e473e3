-- Lays out the numbers: a sign for each player and one for all, dice, and the values of slots.
local copy = require("runtime.copy")

local PLATE, OUT, ACTING = "#232a3b", "#4a4d55", "#ffd24a"
local NAME_SHARE = 0.3 -- of a sign that also has numbers
local LARGEST_TYPE = 0.55
local DIE_SIZE = 1.3

return function(kit)
  local places, sights, values = kit.places, kit.sights, kit.values

  local function lines_of(view, list, owner)
    local lines = {}
    for index, described in ipairs(list) do
      lines[index] = values.line(view, described, owner)
    end
    return table.concat(lines, "\n")
  end

  -- Its owner sees the hidden numbers on a second plate, which lies over the first.
  local function add_numbers(scene, position, plate, list, player)
    plate.label = lines_of(sights.view(position, 0), list, player)
    plate.colour, plate.type = PLATE, LARGEST_TYPE * plate.scale
    plate.turn = (plate.turn + (not player and places.is_from_afar(position) and 180 or 0)) % 360
    scene[#scene + 1] = plate
    local own = player and sights.is_person(position, player) and lines_of(sights.view(position, player), list, player)
    if own and own ~= plate.label then
      local private = copy(plate)
      private.id, private.label, private.lift = plate.id .. " private", own, 0.1
      private.owner, private.only = player, { player }
      scene[#scene + 1] = private
    end
  end

  local function plate_in(id, area, ahead, depth)
    local plate = places.plate(id, area, 0, ahead, area.width, depth)
    plate.scale = area.size
    return plate
  end

  local function add_name(scene, position, area, player, depth)
    local plate = plate_in("name " .. player, area, (area.depth - depth) / 2, depth)
    local colours, teams, is_out = kit.layout.colours[kit.names[player]], kit.outline.teams, false
    for _, each in ipairs(sights.view(position, 0).out) do
      is_out = is_out or each == player
    end
    plate.label = kit.names[player] .. (teams > 1 and ", team " .. ((player - 1) % teams + 1) or "")
      .. (is_out and " (out)" or "")
    plate.colour, plate.ink = is_out and OUT or colours.plate, not is_out and colours.ink or nil
    plate.light, plate.type = position.acting[player] and ACTING or nil, 0.7 * area.size
    scene[#scene + 1] = plate
  end

  -- A value with an area of its own lies there, and the rest share the sign.
  local function add_sign(scene, position, player)
    local rest, sign = {}, places.area(player and "player-sign" or "table-sign", player or 0)
    for _, described in ipairs(values.listed(player and "player" or "")) do
      local area, die = places.area(described.name, player or 0), kit.layout.dice[described.name]
      if die then
        local rolled = sights.view(position, 0).values[described.name]
        local value = type(rolled) == "number" and math.max(rolled, 1) or 1
        scene[#scene + 1] = {
          id = "die " .. described.name, key = die.role, x = die.x, z = die.z, value = value, size = DIE_SIZE,
        }
      elseif area then
        local plate = plate_in(described.name .. " of " .. (player or 0), area, 0, area.depth)
        add_numbers(scene, position, plate, { described }, player)
      else
        rest[#rest + 1] = described
      end
    end
    if not sign then
      return
    end
    local name_depth = not player and 0 or #rest == 0 and sign.depth
      or math.min(sign.depth * 0.5, math.max(sign.depth * NAME_SHARE, 0.9 * sign.size))
    if player then
      add_name(scene, position, sign, player, name_depth)
    end
    if #rest > 0 then
      local plate = plate_in("numbers " .. (player or 0), sign, -name_depth / 2, sign.depth - name_depth)
      add_numbers(scene, position, plate, rest, player)
    end
  end

  local function add_slot_values(scene, view, is_from_afar)
    for _, place in ipairs(places.all(view.players)) do
      local list, box = {}, place.box
      for _, described in ipairs(box and box.is_slot and values.listed("slot") or {}) do
        local is_here = described.zone:gsub("_", "-") == place.zone.name
        local value = is_here and view.values[described.name][place.slot]
        local is_blank = #view.zones[place.key] == 0 and (not value or value == 0 or value == "")
        list[#list + 1] = is_here and not is_blank and described or nil
      end
      if #list > 0 then
        local depth = math.min(0.5 * box.size, box.depth * 0.3) * #list
        local plate = places.plate("values " .. place.key, box, 0, (box.depth + depth) / 2, box.width, depth)
        plate.label, plate.colour = lines_of(view, list, place.slot), PLATE
        plate.turn, plate.lift = (plate.turn + (is_from_afar and 180 or 0)) % 360, 0.02
        scene[#scene + 1] = plate
      end
    end
  end

  return function(scene, position)
    local view = sights.view(position, 0)
    add_sign(scene, position, nil)
    for player = 1, view.players do
      add_sign(scene, position, player)
    end
    add_slot_values(scene, view, places.is_from_afar(position))
    for _, piece in ipairs(kit.layout.aside) do
      scene[#scene + 1] = copy(piece)
    end
  end
end
