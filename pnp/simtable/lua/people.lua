-- What people can do to the table. Each action takes the person first, and says if it happened.

local buttons = require("buttons")
local containers = require("containers")
local controls = require("controls")
local motion = require("motion")
local pieces = require("pieces")
local scripts = require("scripts")
local seats = require("seats")
local snap_points = require("snap_points")
local turns = require("turns")
local vectors = require("vectors")
local world = require("world")
local zones = require("zones")

local switches = world.switches
local LIFT_HEIGHT, SNAP_REACH = 3, 1
local people = { click = controls.click, choose = controls.choose, enter = controls.enter }
people.end_turn = turns.finish

-- The piece, if the person can point at it. Spectators have no pointer.
local function within_reach(person, guid)
  local piece = pieces.by_guid[guid]
  if
    not piece
    or not piece.interactable
    or piece.is_zone
    or piece.text
    or piece.spawning
    or person.colour == "Grey"
  then
    return nil
  end
  return (not piece.held_by or piece.held_by == person.colour) and piece or nil
end

local function permitted(person, action, ...)
  local targets = { ... }
  if
    not scripts.ask_all(
      false,
      "onPlayerAction",
      person.handle,
      seats.ACTIONS[action],
      pieces.handles(targets)
    )
  then
    return false
  end
  for _, piece in ipairs(targets) do
    if piece.destroyed then return false end
  end
  return true
end

-- The piece, if the person can reach it, it is not locked and no script vetoes the action.
local function movable(person, guid, action)
  local piece = within_reach(person, guid)
  return piece
      and not piece.locked
      and permitted(person, action, piece)
      and not piece.locked
      and piece
    or nil
end

local function holding(person) return seats.held_by(person.colour)[1] end

local function tell_with_colour(event, person, piece)
  if piece.destroyed then return end
  scripts.tell_all("onObject" .. event, person.colour, piece.handle)
  scripts.tell(piece.script, "on" .. event, person.colour)
end

local function lift(person, piece)
  motion.stop_moving(piece)
  piece.pick_up_position = { x = piece.x, y = piece.y, z = piece.z }
  piece.pick_up_rotation = { x = piece.rx, y = piece.ry, z = piece.rz }
  piece.held_by, piece.y = person.colour, math.max(piece.y, LIFT_HEIGHT)
  zones.update(piece)
end

function people.pick_up(person, guid)
  local piece = not holding(person) and movable(person, guid, "PickUp")
  if not piece then return false end
  lift(person, piece)
  tell_with_colour("PickUp", person, piece)
  return true
end

-- Drags the top piece off a container, locked or not. Gives its GUID.
function people.draw(person, guid)
  local container = not holding(person) and within_reach(person, guid)
  if not container or not container.contents or not container.contents[1] then return false end
  if switches.vetoes_cover_drawing and not permitted(person, "PickUp", container) then
    return false
  end
  local piece = containers.take(
    container,
    containers.end_index(container, true),
    function(taken) lift(person, taken) end
  )
  tell_with_colour("PickUp", person, piece)
  return not piece.destroyed and piece.guid
end

local function snap_point_near(piece)
  local nearest, least = nil, SNAP_REACH
  for _, point in ipairs(snap_points.all(piece)) do
    local distance = math.sqrt((point.x - piece.x) ^ 2 + (point.z - piece.z) ^ 2)
    if distance < least and (not point.tags[1] or pieces.has_any_tag(piece, point.tags)) then
      nearest, least = point, distance
    end
  end
  return nearest
end

local function snap(piece)
  local point = piece.use_snap_points and snap_point_near(piece)
  if point then
    piece.x, piece.z, piece.ry = point.x, point.z, (point.turn or piece.ry) % 360
  end
end

function people.drop(person, x, z)
  local piece = holding(person)
  if not piece then return false end
  piece.x, piece.y, piece.z, piece.held_by = x, LIFT_HEIGHT, z, nil
  if switches.snaps_before_drop_event then snap(piece) end
  local was_x, was_z = piece.x, piece.z
  motion.release(piece)
  tell_with_colour("Drop", person, piece)
  if piece.fall and piece.x == was_x and piece.z == was_z then
    snap(piece)
    pieces.touch(piece)
  end
  return true
end

-- The drop is announced where the piece was let go, not where it ends.
function people.throw(person, x, z)
  local piece = holding(person)
  if not piece then return false end
  piece.held_by = nil
  motion.glide(piece, { x = x, y = LIFT_HEIGHT, z = z })
  tell_with_colour("Drop", person, piece)
  return true
end

local function rotate(person, guid, action, spin, flip)
  local piece = movable(person, guid, action)
  if not piece then return false end
  local from = motion.heading(piece)
  local to = { x = from.x, y = (from.y + spin) % 360, z = (from.z + flip) % 360 }
  if
    not scripts.allows(
      "tryObjectRotate",
      "tryRotate",
      piece,
      to.y,
      to.z,
      person.colour,
      from.y,
      from.z
    )
  then
    return false
  end
  motion.turn(piece, to, true)
  if not piece.destroyed then
    scripts.announce("Rotate", piece, to.y, to.z, person.colour, from.y, from.z)
  end
  return true
end

function people.flip(person, guid) return rotate(person, guid, "FlipOver", 0, 180) end

function people.rotate(person, guid, degrees)
  return rotate(
    person,
    guid,
    degrees < 0 and "RotateIncrementalLeft" or "RotateIncrementalRight",
    degrees,
    0
  )
end

function people.shuffle(person, guid)
  local piece = within_reach(person, guid)
  if
    not piece
    or piece.locked and not piece.contents
    or not permitted(person, "Randomize", piece)
    or not scripts.allows("tryObjectRandomize", "tryRandomize", piece, person.colour)
    or piece.destroyed
  then
    return false
  end
  containers.randomize(piece)
  scripts.announce("Randomize", piece, person.colour)
  return true
end

function people.delete(person, guid)
  local piece = within_reach(person, guid)
  if not piece or switches.vetoes_cover_menus and not permitted(person, "Delete", piece) then
    return false
  end
  pieces.destroy(piece)
  return true
end

-- Gives the GUID of the copy.
function people.copy(person, guid, x, z)
  local piece = within_reach(person, guid)
  if
    not piece
    or switches.vetoes_cover_menus
      and not (permitted(person, "Copy", piece) and permitted(person, "Paste"))
  then
    return false
  end
  local copy = motion.spawn(pieces.data_of(piece))
  copy.x, copy.y, copy.z = x, LIFT_HEIGHT, z
  return copy.guid
end

function people.toggle_lock(person, guid)
  local piece = within_reach(person, guid)
  if not piece or piece.held_by then return false end
  piece.locked = not piece.locked
  motion.release(piece)
  return true
end

function people.group(person, ...)
  local chosen = {}
  for _, guid in ipairs({ ... }) do
    local piece = within_reach(person, guid)
    if piece and not piece.locked then chosen[#chosen + 1] = piece end
  end
  return #chosen > 1
    and permitted(person, "Group", table.unpack(chosen))
    and containers.group(chosen, true) ~= nil
end

function people.type_number(person, guid, number)
  local piece = within_reach(person, guid)
  if
    not piece
    or not scripts.ask_all(true, "onObjectNumberTyped", piece.handle, person.colour, number, false)
    or scripts.tell(piece.script, "onNumberTyped", person.colour, number, false) == true
    or piece.destroyed
  then
    return false
  end
  if piece.faces then return not piece.locked and motion.show_value(piece, number) end
  local hand = zones.hands_of(person.colour)[1]
  if not hand or not piece.contents and (piece.locked or not piece.use_hands) then return false end
  for _ = 1, number do
    if piece and not piece.destroyed then piece = containers.deal(piece, hand) end
  end
  return true
end

-- Clicks a counter's plus or minus, which works while it is locked.
function people.count(person, guid, step)
  local piece = within_reach(person, guid)
  if not piece or not piece.number then return false end
  piece.number = piece.number + step
  pieces.touch(piece)
  return true
end

function people.enlarge(person, guid) return within_reach(person, guid) ~= nil end

function people.peek(person, guid)
  local piece = within_reach(person, guid)
  if piece then scripts.announce("Peek", piece, person.colour) end
  return piece ~= nil
end

function people.search(person, guid)
  local piece = within_reach(person, guid)
  if not piece or not piece.contents then return false end
  scripts.announce("SearchStart", piece, person.colour)
  if not piece.destroyed then scripts.announce("SearchEnd", piece, person.colour) end
  return true
end

function people.menu(person, guid, label)
  local piece = within_reach(person, guid)
  local item = piece and piece.menu[label]
  if not item then return false end
  scripts.call(
    item.script,
    item.callback,
    person.colour,
    vectors.new(piece.x, piece.y, piece.z),
    piece.handle
  )
  return true
end

-- A button works even on a piece that is not interactable.
function people.press(person, guid, index, alt)
  local piece = pieces.by_guid[guid]
  return piece ~= nil
    and person.colour ~= "Grey"
    and buttons.press(piece, index, person.colour, alt)
end

function people.say(person, text)
  if not scripts.ask_all(false, "onChat", text, person.handle) then return false end
  seats.say(text)
  return true
end

local function let_go(person)
  local piece = holding(person)
  if not piece then return end
  piece.held_by = nil
  motion.release(piece)
  if switches.forced_drop_fires_event then tell_with_colour("Drop", person, piece) end
end

function people.change_seat(person, colour)
  if not seats.is_free(colour) then return false end
  let_go(person)
  return seats.move(person, colour)
end

-- The host cannot leave without ending the game, so they only stand up.
function people.leave(person)
  if person.colour == "Grey" then return false end
  if person.host then return people.change_seat(person, "Grey") end
  let_go(person)
  scripts.tell_all("onPlayerDisconnect", person.handle)
  table.remove(seats.people, world.position_in(seats.people, person))
  scripts.tell_all("onPlayerChangeColor", "Grey")
  return true
end

return people
