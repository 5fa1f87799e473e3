-- The table as rows of plain values, in the order of the fields in observations.py. `false` is "none".

local buttons = require("buttons")
local colours = require("colours")
local containers = require("containers")
local controls = require("controls")
local pieces = require("pieces")
local shapes = require("shapes")
local ui = require("ui")
local world = require("world")

local concat, unpack, or_else = table.concat, table.unpack, world.or_else
local SEPARATOR = "\31"
local views = {}
local reported = 0 -- how many of the changed pieces the host has seen

local function audience(hiders)
  local names = ""
  for _, list in next, hiders do
    names = names .. " " .. list
  end
  return names
end

-- One field of a container's entries, from the top down.
local function column(piece, key)
  local contents, values = piece.contents, {}
  if not contents or not contents[1] then return false end
  local top_first = containers.first_is_top(piece)
  for at, entry in ipairs(contents) do
    values[top_first and at or #contents + 1 - at] = or_else(entry[key], "")
  end
  return concat(values, SEPARATOR)
end

-- How many buttons a piece has, or false if they and their places are as last reported.
local function new_button_count(piece)
  local placement = piece.buttons[1]
    and concat({ shapes.to_world(piece, 1, 2, 3) }, " ") .. piece.ry
  local is_new = piece.buttons ~= piece.seen_buttons or placement ~= piece.seen_placement
  piece.seen_buttons, piece.seen_placement = piece.buttons, placement
  return is_new and #piece.buttons
end

-- The next piece that has changed: its id alone if it is gone, nothing if there is none.
function views.next_change()
  reported = reported + 1
  local piece = pieces.changed[reported]
  if not piece then
    pieces.changed, reported = {}, 0
    return false
  end
  piece.is_changed = false
  if piece.destroyed then return piece.id end
  return piece.id,
    new_button_count(piece),
    piece.tags[1] and concat(piece.tags, SEPARATOR) or false,
    audience(piece.hiders),
    audience(piece.invisible_hiders),
    column(piece, "GMNotes"),
    column(piece, "Nickname"),
    piece.highlight or false,
    piece.held_by or false,
    piece.hand and piece.hand.owner or piece.owner or false,
    shapes.value_of(piece) or false,
    piece.text or "",
    piece.guid,
    piece.kind,
    piece.type,
    piece.notes,
    piece.name,
    piece.description,
    piece.memo or "",
    piece.x,
    piece.y,
    piece.z,
    piece.ry,
    piece.width * piece.sx,
    piece.depth * piece.sz,
    piece.sx,
    piece.sz,
    shapes.is_face_down(piece),
    piece.locked,
    piece.interactable,
    (piece.move or piece.turn or piece.fall or piece.spawning) and true or false,
    piece.tooltip,
    piece.hide_when_face_down
end

function views.button(guid, index)
  local piece = pieces.by_guid[guid]
  local button = piece.buttons[index + 1]
  return button.label,
    button.tooltip,
    button.click_function,
    colours.hex(button.color),
    colours.hex(button.font_color),
    buttons.place(piece, button)
end

-- The save data of a piece, or of what shows on top of a deck.
function views.surface(guid)
  local piece = pieces.by_guid[guid]
  local data, tint = piece.data, piece.tint
  if piece.type == "Deck" and piece.contents[1] then
    data = piece.contents[containers.end_index(piece, true)]
  end
  return {
    CardID = data.CardID,
    Sheet = shapes.sheet_of(data, piece.data),
    CustomImage = data.CustomImage,
    Side = select(2, shapes.value_of(piece)),
    Ink = piece.text and or_else(data.Text, {}).colorstate,
    Tint = colours.hex(colours.new(or_else(tint.r, 1), or_else(tint.g, 1), or_else(tint.b, 1))),
  }
end

-- For each element that `colour` sees and that says or does something: its id, tag, text,
-- tooltip, whether it can be used, whether it is on, and its options.
function views.screen(colour)
  local values, count = {}, 0
  controls.each_shown(colour, function(node, _, text, usable)
    local tooltip = node.shown.tooltip or ""
    if text == "" and tooltip == "" and not usable then return end
    values[count + 1], values[count + 2], values[count + 3], values[count + 4] =
      node.id, node.tag, text, tooltip
    values[count + 5], values[count + 6] = usable, ui.is_true(node.shown.isOn, false)
    values[count + 7] = node.tag == "Dropdown" and concat(controls.options_of(node), SEPARATOR)
    count = count + 7
  end)
  return false, false, unpack(values, 1, count) -- always several values
end

function views.screen_tree(colour)
  local rows = {}
  controls.each_shown(
    colour,
    function(node, depth, text)
      rows[#rows + 1] =
        { depth = depth, id = node.id, tag = node.tag, text = text, attributes = node.shown }
    end
  )
  return rows
end

function views.notebook()
  local values = {}
  for _, tab in ipairs(world.global.notebook) do
    values[#values + 1], values[#values + 2], values[#values + 3] = tab.title, tab.body, tab.color
  end
  return false, world.global.note, unpack(values)
end

return views
