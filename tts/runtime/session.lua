-- Everything that the mod remembers. Its saved form holds the set-up and the moves, from which the
-- position is replayed, and no link to an asset.
local Match = require("runtime.match")
local at_once = require("runtime.at_once")
local codec = require("runtime.codec")
local data = require("data")
local lineup = require("runtime.lineup")

local FORMAT = 1

local session = {
  chosen = {}, -- by set-up option, the id of its value
  wished = {}, -- by chair, who is to play it: "person", "bot" or another seat's colour
  players = nil, -- the same by seat, for the match in progress
  insiders = {}, -- by Steam id, the seats whose secrets that person has seen in this match
  match = nil,
  free = false, -- the rules are not enforced
  request = nil, -- { kind, by = colour, waiting = colours }: what needs the opponent's consent
  test = nil, -- { checked, faults, slowest }: the self-test's findings so far
  -- Not saved:
  selected = {}, -- by seat, what it has picked so far
  picking = nil, -- the set-up row whose values are shown
  fault = nil, -- the script error that has paused the game
  unread = nil, -- a saved state that could not be read, kept until the players move on
}

local encoded = { record = nil, text = "null" }

function session.encode()
  if session.unread then
    return session.unread
  end
  local match = session.match or {}
  if encoded.record ~= match.record then
    encoded = { record = match.record, text = codec.encode(match.record) }
  end
  local rest = codec.encode({
    format = FORMAT,
    chosen = session.chosen,
    wished = session.wished,
    players = session.players,
    chairs = session.match and lineup.chairs,
    insiders = session.insiders,
    moves = match.moves,
    drafts = match.drafts,
    sealed = match.sealed,
    free = session.free,
    request = session.request,
    test = session.test,
  })
  return '{"record":' .. encoded.text .. "," .. rest:sub(2)
end

-- Returns why the text cannot be resumed, if it cannot.
function session.restore(text)
  for seat = 1, #data.seats do
    session.wished[seat] = "person"
  end
  if text == nil or text == "" then
    return nil
  end
  session.unread = text
  local is_json, saved = pcall(codec.decode, text)
  if not is_json or type(saved) ~= "table" or type(saved.format) ~= "number" then
    return "The saved game is damaged and cannot be resumed."
  elseif saved.format > FORMAT then
    return "This game was saved by a newer version of the mod. Load it with that version."
  end
  if saved.record then
    lineup.set(saved.chairs)
    local match, reason = Match.replay(saved.record, saved.moves)
    if not match then
      lineup.set(nil)
      return "The saved game does not fit this version's rules: " .. tostring(reason)
    end
    match.drafts, match.sealed = saved.drafts, saved.sealed
    session.match, session.players, session.insiders = match, saved.players, saved.insiders or {}
  end
  session.chosen, session.wished, session.free = saved.chosen, saved.wished, saved.free
  session.request, session.test, session.unread = saved.request, saved.test, nil
  return nil
end

-- Where the person sits who is to move, or who is waiting for a bot.
local function reader_of(acting)
  local reader = nil
  for seat, player in ipairs(session.players) do
    if player ~= "bot" and (acting[seat] or not reader) then
      reader = seat
      for other, colour in ipairs(lineup.colours) do
        reader = colour == player and other or reader
      end
    end
  end
  return reader or 1
end

-- What a game's table.lua is given to draw from.
function session.position()
  local match = session.match
  local acting, bots, own, may_retract = match:acting(), {}, {}, {}
  for seat, player in ipairs(session.players) do
    bots[seat] = player == "bot"
    if at_once.is_on(match) then
      own[seat], may_retract[seat] = at_once.state_of(match, seat), at_once.may_retract(match, seat)
    end
  end
  return {
    state = match:state(),
    earlier = match.states,
    moves = match.moves,
    latest = match.log[#match.log],
    bots = bots,
    own = own,
    may_retract = may_retract,
    record = match.record,
    acting = acting,
    reader = reader_of(acting),
    drafts = match.drafts,
    sealed = match.sealed,
    selected = session.selected,
    free = session.free,
  }
end

return session
