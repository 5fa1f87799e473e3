-- Values and messages put into words. A message is a template's number and then its values.
local H = require("language.engine.values")
local at = require("language.engine.state")

local RULES, DESIGNER = -1, -2
local words = { RULES = RULES, DESIGNER = DESIGNER }

local function translated(s, text, reader)
  return reader ~= RULES and s[at.GAME].data.words[text] or text
end
words.translated = translated

local function knows(s, reader, card)
  return reader < 0 or bit32.band(s[card + at.KNOWN], 2 ^ reader) ~= 0
end
words.knows = knows

-- "a, b and c"
function words.listed(parts, joiner)
  if #parts < 2 then return parts[1] end
  return table.concat(parts, ", ", 1, #parts - 1) .. " " .. joiner .. " " .. parts[#parts]
end

local function in_words(s, value, kind, reader, before)
  local zones, item = s[at.GAME].zones, at.item_of(kind)
  if item then
    local parts = H.map(value, function(each) return in_words(s, each, item, reader, before) end)
    return words.listed(parts, translated(s, "and", reader)) or "nothing"
  elseif kind == "number" then
    return value .. ""
  elseif kind == "text" then
    return translated(s, value, reader)
  elseif kind == "flag" then
    return translated(s, value and "yes" or "no", reader)
  elseif value == 0 then
    return translated(s, kind == "player" and "nobody" or "nothing", reader)
  elseif kind == "player" then
    return "player " .. value
  elseif kind == "zone" then
    local zone = zones[value]
    local label = zone.number > 0 and zone.label .. " " .. zone.number or zone.label
    label = label == "" and "nothing" or label
    return zone.owner > 0 and "player " .. zone.owner .. "'s " .. label or label
  elseif knows(s, reader, value) or (before and zones[before[value + at.WHERE]].sight == at.ALL) then
    return s[at.ROWS][value][reader == RULES and at.NAME or at.LABEL]
  end
  return translated(s, "a card", reader)
end
words.in_words = in_words

local function with_plural(part, plural)
  local found = part:find("(s)", 1, true)
  if not found then return part end
  return part:sub(1, found - 1) .. plural .. with_plural(part:sub(found + 3), plural)
end

function words.worded(s, message, reader, before)
  local template = s[at.GAME].data.templates[message[1]]
  local said, plural = template.parts[1], "(s)"
  for index, kind in ipairs(template.kinds) do
    local value = message[index + 1]
    if kind == "number" then plural = value == 1 and "" or "s" end
    said = said .. in_words(s, value, kind, reader, before) .. with_plural(template.parts[index + 1], plural)
  end
  return said
end

function words.sentence(s, message, reader, before)
  return H.capital(s, words.worded(s, message, reader, before))
end

function words.text(s, message, line)
  return H.short(s, words.worded(s, message, s[at.DETAIL] and DESIGNER or RULES), line)
end

function words.as_json(s, value, kind, reader)
  local item = at.item_of(kind)
  if item then
    return H.map(value, function(each) return words.as_json(s, each, item, reader) end)
  elseif kind == "card" then
    return (value == 0 or knows(s, reader, value)) and s[at.ROWS][value][at.ID] or "?"
  elseif kind == "text" then
    return translated(s, value, reader)
  end
  return kind == "zone" and s[at.GAME].zones[value].key or value
end

return words
