-- While bots play a game, compares the real objects with the position after every move.
local Match = require("runtime.match")
local chat = require("runtime.chat")
local codec = require("runtime.codec")
local data = require("data")
local game = require("runtime.game")
local guard = require("runtime.guard")
local memos = require("runtime.memos")
local pieces = require("runtime.pieces")
local session = require("runtime.session")

local self_test = {}

local TAB = "Self-test"
local SABOTAGE_AT = 5 -- the position in which a card is deleted, to see it made again
local MOST_FAULTS = 30

local function note(fault)
  local faults = session.test.faults
  if #faults < MOST_FAULTS then
    faults[#faults + 1] = "After move " .. #session.match.moves .. ": " .. fault .. "."
  end
end

local function objects_by_id()
  local found = {}
  for _, object in ipairs(getObjects()) do
    local id = not object.isDestroyed() and memos.read(object)
    if id and found[id] then
      note(id .. " is on the table twice")
    elseif id then
      found[id] = object
    end
  end
  return found
end

local function flaw_of(object, piece)
  if not object then
    return "is missing"
  elseif piece.key and object.getGMNotes() ~= piece.key then
    return "is the wrong piece"
  elseif piece.keys and #piece.keys > 1 and object.getQuantity() ~= #piece.keys then
    return "has the wrong number of cards"
  elseif #(object.getButtons() or {}) ~= (piece.label and 1 or 0) then
    return "has the wrong buttons"
  end
  return pieces.flaw(object, piece)
end

local function compare_objects()
  local found = objects_by_id()
  for _, piece in ipairs(game.scene and game.scene(session.position()) or {}) do
    local flaw = flaw_of(found[piece.id], piece)
    if flaw then
      note(piece.id .. " " .. flaw)
    end
    found[piece.id] = nil
  end
  for _, id in ipairs(codec.sorted_keys(found)) do
    note(id .. " should not be on the table")
  end
  session.test.checked = session.test.checked + 1
end

local function delete_a_card()
  for _, object in ipairs(getObjects()) do
    if not object.isDestroyed() and object.type == "Card" and pieces.behind(object) then
      pieces.note_loss(object)
      object.destruct()
      return
    end
  end
end

-- Waits for the pieces to come to rest, compares them, and goes on.
function self_test.check(go_on)
  local test, state = session.test, session.match:state()
  if test.checked == SABOTAGE_AT and game.scene then
    delete_a_card()
  end
  guard.after_frames(2, function()
    guard.when(pieces.are_still, function()
      if session.test == test and session.match:state() == state and not session.free then
        compare_objects()
        go_on()
      end
    end)
  end)
end

function self_test.note_frame(seconds)
  if session.test then
    session.test.slowest = math.max(session.test.slowest, math.ceil(seconds * 1000))
  end
end

local function compare_saved_game()
  local saved = codec.decode(session.encode())
  local again = Match.replay(saved.record, saved.moves)
  local result = codec.encode(game.rules.result(session.match:state()))
  if not again or codec.encode(game.rules.result(again:state())) ~= result then
    note("the saved state does not replay to the same result")
  end
end

function self_test.verdict()
  local test = session.test
  local outcome = #test.faults == 0 and "Self-test passed: " or "Self-test FAILED: "
  return outcome .. test.checked .. " positions compared, " .. #test.faults .. " faults."
end

function self_test.report()
  local test = session.test
  local lines = {
    self_test.verdict(),
    data.title .. ", " .. #session.match.moves .. " moves.",
    "The bot's longest frame took " .. test.slowest .. " ms.",
    table.concat(test.faults, "\n"),
  }
  return table.concat(lines, "\n")
end

function self_test.finish()
  compare_saved_game()
  session.test.finished = true
  chat.write_tab(TAB, chat.plain(self_test.report()))
  chat.announce(self_test.verdict() .. " The report is in the notebook.")
end

return self_test
