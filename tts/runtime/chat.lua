-- Words for the players: in the chat, and in the notebook.
local data = require("data")

local chat = {}

local NEWS, WARNING = { 0.96, 0.94, 0.89 }, { 1, 0.62, 0.35 }

-- Text that TTS shows as typed: a space of no width breaks any tag or BBCode in it.
function chat.plain(text)
  local broken = text:gsub("[<%[]", "%0" .. data.no_width)
  return broken
end

function chat.announce(text)
  broadcastToAll(chat.plain(text), NEWS)
end

function chat.tell(colour, text, tone)
  if colour ~= "Grey" and Player[colour].seated then
    broadcastToColor(chat.plain(text), colour, tone or NEWS)
  end
end

function chat.warn(colour, text)
  chat.tell(colour, text, WARNING)
end

function chat.read_tab(title)
  for _, tab in ipairs(Notes.getNotebookTabs()) do
    if tab.title == title then
      return tab.body, tab.index
    end
  end
  return nil
end

function chat.write_tab(title, body)
  local written, index = chat.read_tab(title)
  if not index then
    Notes.addNotebookTab({ title = title, body = body, color = "Grey" })
  elseif written ~= body then
    Notes.editNotebookTab({ index = index, title = title, body = body, color = "Grey" })
  end
end

return chat
