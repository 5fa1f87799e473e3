-- The screen is fixed XML whose texts and buttons are filled in: rebuilding it would flicker.
local chat = require("runtime.chat")

local screen = {}

local TONES = {
  plain = { colors = "#39425a|#4d5979|#2a3144|#2a2f3c", textColor = "#f4efe4" },
  main = { colors = "#f2c14e|#ffd978|#c99c35|#2a2f3c", textColor = "#1b1f2a" },
  dim = { colors = "#262b38|#2e3444|#222733|#2a2f3c", textColor = "#8a91a3" },
}

local shown = {} -- by id, the attributes as last set
local intents = {} -- by id, what the button does
local pages = {} -- by list, the page that is open

function screen.set(id, attribute, value)
  shown[id] = shown[id] or {}
  if shown[id][attribute] ~= value then
    shown[id][attribute] = value
    UI.setAttribute(id, attribute, attribute == "text" and chat.plain(value) or value)
  end
end

function screen.show(id, is_shown)
  screen.set(id, "active", is_shown and "true" or "false")
end

-- `choice` is { label, tip, intent, main, dim }, or nil to hide the button.
function screen.button(id, choice)
  intents[id] = choice and choice.intent
  screen.show(id, choice)
  if not choice then
    return
  end
  local tone = choice.main and TONES.main or choice.dim and TONES.dim or TONES.plain
  local look = choice.label .. tone.textColor .. (choice.tip or "")
  if shown[id].look ~= look then
    shown[id].look = look
    -- TTS forgets a button's text colour whenever its text is set without it.
    UI.setAttributes(id, {
      text = chat.plain(choice.label),
      tooltip = chat.plain(choice.tip or ""),
      colors = tone.colors,
      textColor = tone.textColor,
    })
  end
end

-- Fills the buttons `name-1` to `name-<slots>`, a page at a time, and hides the rest of `all`.
-- Returns how many it used.
function screen.list(name, slots, choices, all)
  local page, _, more = screen.page(name, slots, choices)
  for slot = 1, all or slots do
    screen.button(name .. "-" .. slot, page[slot] or slot == slots and more or nil)
  end
  return math.min(#choices, slots)
end

-- The page of `items` that is open, the index of its first, and a button for the next page.
function screen.page(name, slots, items)
  local per_page = #items > slots and slots - 1 or slots
  local count = math.max(1, math.ceil(#items / per_page))
  pages[name] = (pages[name] or 0) % count
  local first = pages[name] * per_page + 1
  local more = { label = "More (" .. (pages[name] + 1) .. " of " .. count .. ")" }
  more.intent = { page_of = name }
  local page = { table.unpack(items, first, math.min(#items, first + per_page - 1)) }
  return page, first, count > 1 and more or nil
end

function screen.turn_page(name)
  pages[name] = pages[name] + 1
end

function screen.intent(id)
  return intents[id]
end

return screen
