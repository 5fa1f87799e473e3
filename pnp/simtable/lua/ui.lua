-- An XML UI while it runs, and the UI class.
--
-- A node has a tag, attributes, a value and children. `shown` adds what its Defaults give, and
-- what a person has changed, which scripts cannot read back.

local api = require("api")
local clock = require("clock")
local pieces = require("pieces")
local report = require("report")
local scripts = require("scripts")
local rules = require("ui_rules")
local world = require("world")

local UI = api.class("UI")
local copy, lower = world.copy, string.lower
local ui = { version = 0 }
local EVENTS =
  world.words([[onClick onValueChanged onEndEdit onSubmit onMouseEnter onMouseExit onMouseDown
  onMouseUp onDrag onBeginDrag onEndDrag]])
local IS_EVENT = world.set(table.concat(EVENTS, " "))

function ui.is_true(value, default)
  if value == nil then return default end
  return value == "1" or lower(value) == "true"
end

local function fault(screen, message, line) report.fault(message, screen.name, line) end

-- The script, the function's name and the argument in a handler such as "Global/play(3)".
function ui.target_of(screen, handler)
  local owner, name, argument = screen.owner, string.match(handler, "^([^(]*)%(?(.-)%)?$")
  local guid, rest = string.match(name, "^(%w+)/(.*)")
  if guid then
    owner, name = guid == "Global" and world.global or pieces.by_guid[guid], rest
  end
  return owner and owner.script, name, argument ~= "" and argument or nil
end

local function check_handler(screen, node, event)
  local handler = node.shown[event]
  if not handler or handler == "" then return end
  local script, name = ui.target_of(screen, handler)
  if not scripts.handler(script, name) and not (script and script.misled) then
    fault(
      screen,
      string.format("%s of <%s> names `%s`, which is not a global function", event, node.tag, name),
      node.line
    )
  end
end

function ui.check_handlers(screen)
  for _, node in ipairs(screen.nodes) do
    for _, event in ipairs(EVENTS) do
      if node.shown[event] then check_handler(screen, node, event) end
    end
  end
end

local function apply_defaults(node, defaults)
  local shown = copy(defaults[node.tag] or {})
  for class in string.gmatch(node.attributes.class or "", "%S+") do
    for name, value in next, defaults[node.tag .. "." .. class] or {} do
      shown[name] = value
    end
  end
  for name, value in next, node.attributes do
    shown[name] = value
  end
  node.shown, node.defaults = shown, defaults
end

local function with_defaults(defaults, element)
  defaults = copy(defaults)
  for _, entry in ipairs(element.children) do
    local classes = world.words(entry.attributes.class or "")
    for at = 1, math.max(1, #classes) do
      local key = classes[at] and entry.tag .. "." .. classes[at] or entry.tag
      defaults[key] = copy(defaults[key] or {})
      for name, value in next, entry.attributes do
        defaults[key][name] = value
      end
    end
  end
  return defaults
end

local function validate(elements, complain, ids)
  for _, element in ipairs(elements) do
    local problems = { rules.tag_fault(element.tag) }
    for name, value in next, element.attributes do
      problems[#problems + 1] = rules.attribute_fault(element.tag, name, value)
    end
    local id = element.attributes.id
    if id and ids[id] then
      problems[#problems + 1] = "two UI elements have the id `" .. id .. "`"
    end
    if id then ids[id] = true end
    table.sort(problems)
    for _, problem in ipairs(problems) do
      complain(problem, element.line)
    end
    validate(element.children, complain, ids)
  end
end

local function show(screen, elements)
  local defaults = {}
  screen.nodes, screen.by_id = {}, {}
  local function build(list, parent)
    local nodes = {}
    for _, element in ipairs(list) do
      local node = {
        tag = element.tag,
        attributes = element.attributes,
        value = element.value,
        line = element.line,
        parent = parent,
      }
      if element.tag == "Defaults" then
        defaults, node.children, node.shown =
          with_defaults(defaults, element), element.children, { active = "false" }
      else
        apply_defaults(node, defaults)
        screen.nodes[#screen.nodes + 1] = node
        node.id = element.attributes.id or "#" .. #screen.nodes
        screen.by_id[node.id] = node
        node.children = build(element.children, node)
      end
      nodes[#nodes + 1] = node
    end
    return nodes
  end
  screen.roots = build(elements, nil)
  ui.version = ui.version + 1
end

local parsed = {} -- by their text, the files that have been read and validated

local function elements_of(xml, complain)
  if parsed[xml] then return parsed[xml] end
  local elements, problem, line = world.parse_xml(xml)
  if problem then complain(problem, line) end
  validate(elements, complain, {})
  return elements
end

-- Gives Global or a piece the UI that its save has. Scripts keep the same handle.
function ui.open(owner, name, xml)
  local screen = owner.screen or { owner = owner, name = name }
  screen.handle, screen.loading = screen.handle or UI:handle(screen), nil
  parsed[xml] = elements_of(xml, function(problem, line) fault(screen, problem, line) end)
  show(screen, parsed[xml])
  owner.screen = screen
  return screen
end

local function replace(screen, elements)
  clock.cancel(screen.loading)
  screen.loading = clock.after(world.delay("ui_frames"), function()
    screen.loading = nil
    show(screen, elements)
    ui.check_handlers(screen)
  end)
end

local function complain_here(problem) report.fault(problem) end

api.kind("attribute", "a string, a number or a boolean", function(value, label)
  if type(value) == "boolean" then return tostring(value) end
  return api.check("text", value, label)
end)
api.kind("attributes", "a table of attributes", function(value, label)
  local attributes = {}
  for name, item in next, api.check("table", value, label) do
    attributes[api.check("string", name, label .. ": each name")] =
      api.check("attribute", item, label .. ": each value")
  end
  return attributes
end)
api.list("elements", "element")
api.record("element", "tag:string attributes:attributes? value:text? children:elements?")

local function completed(elements)
  for _, element in ipairs(elements) do
    element.attributes, element.value = element.attributes or {}, element.value or ""
    element.children = completed(element.children or {})
  end
  return elements
end

UI:action(
  "setXml",
  "string table?",
  function(screen, xml) replace(screen, elements_of(xml, complain_here)) end
)
UI:action("setXmlTable", "elements table?", function(screen, elements)
  validate(completed(elements), complain_here, {})
  replace(screen, elements)
end)
UI:variable("loading", function(screen) return screen.loading ~= nil end)

local function node_of(screen, id)
  return screen.by_id[id]
    or report.refuse(
      "the UI has no element with the id `"
        .. id
        .. "`"
        .. (
          screen.loading and "; the new XML applies only once UI.loading is false"
          or report.near_miss(id, screen.by_id)
        )
    )
end

-- TTS builds an element again when it changes, and is reported to lose two things on the way.
local function rebuild(node, changed)
  local shown = node.shown
  if node.tag == "Button" and shown.textColor and not node.attributes.textColor then
    shown.textColor, ui.version = "#000000", ui.version + 1
    report.trap(
      "the text of the button `" .. node.id .. "` turns black when the button changes; "
        .. "give the button a `textColor` of its own"
    )
  end
  if changed.active and (shown.visibility or "") ~= "" and not changed.visibility then
    shown.visibility, ui.version = "", ui.version + 1
    report.trap(
      "changing `active` may show `" .. node.id .. "` to everyone, as it also has `visibility`; "
        .. "put the two on different elements, one inside the other"
    )
  end
end

local function set_attribute(screen, node, name, value)
  if node.attributes[name] == value and node.shown[name] == value then return end
  local problem = rules.attribute_fault(node.tag, name, value)
  if problem then report.refuse(problem) end
  if not node.has_own_attributes then
    node.attributes, node.has_own_attributes = copy(node.attributes), true
  end
  node.attributes[name], node.shown[name] = value, value
  if name == "class" then apply_defaults(node, node.defaults) end
  if IS_EVENT[name] then check_handler(screen, node, name) end
  ui.version = ui.version + 1
end

local function change(screen, id, attributes)
  local node = node_of(screen, id)
  for name, value in next, attributes do
    set_attribute(screen, node, name, value)
  end
  rebuild(node, attributes)
end

UI:action("setAttributes", "string attributes", change)
UI:action(
  "setAttribute",
  "string string attribute",
  function(screen, id, name, value) change(screen, id, { [name] = value }) end
)
UI:action(
  "setClass",
  "string string",
  function(screen, id, names) change(screen, id, { class = names }) end
)
UI:action("show", "string", function(screen, id) change(screen, id, { active = "true" }) end)
UI:action("hide", "string", function(screen, id) change(screen, id, { active = "false" }) end)
UI:action("setValue", "string text", function(screen, id, value)
  local node = node_of(screen, id)
  node.value, node.shown.text = value, nil
  ui.version = ui.version + 1
end)

UI:method(
  "getValue",
  "string",
  function(screen, id) return screen.by_id[id] and screen.by_id[id].value end
)
UI:method(
  "getAttributes",
  "string",
  function(screen, id) return screen.by_id[id] and copy(screen.by_id[id].attributes) end
)
UI:method(
  "getAttribute",
  "string string",
  function(screen, id, name) return screen.by_id[id] and screen.by_id[id].attributes[name] end
)

local function as_elements(nodes)
  local elements = {}
  for at, node in ipairs(nodes) do
    elements[at] = {
      tag = node.tag,
      attributes = copy(node.attributes),
      value = node.value ~= "" and node.value or nil,
      children = as_elements(node.children),
    }
  end
  return elements
end

local ENTITIES = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;" }
local function escaped(text) return (string.gsub(text, '[<>&"]', ENTITIES)) end

local function as_xml(nodes)
  local parts = {}
  for at, node in ipairs(nodes) do
    local attributes = {}
    for name, value in next, node.attributes do
      attributes[#attributes + 1] = " " .. name .. '="' .. escaped(value) .. '"'
    end
    table.sort(attributes)
    parts[at] = string.format(
      "<%s%s>%s%s</%s>",
      node.tag,
      table.concat(attributes),
      escaped(node.value),
      as_xml(node.children),
      node.tag
    )
  end
  return table.concat(parts)
end

UI:method("getXmlTable", "", function(screen) return as_elements(screen.roots) end)
UI:method("getXml", "", function(screen) return as_xml(screen.roots) end)

return ui
