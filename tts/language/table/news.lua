-- What the screen and the chat say: the banner, the scoreboard, and what only one seat knows.
local lineup = require("runtime.lineup")

local MOST_REMEMBERED = 8 -- cards that a seat is reminded of

return function(kit)
  local rules, sights, values = kit.rules, kit.sights, kit.values
  local news, waiting = {}, { state = nil }

  function news.winners(state)
    local winners, count = rules.winners(state), rules.count(state)
    if #winners == 0 then
      return winners, "Nobody wins"
    elseif #winners == count and count > 1 then
      return winners, rules.result(state).scores and kit.outline.teams ~= 1 and "A draw" or "Everyone wins"
    end
    return winners
  end

  -- When the rules have nothing to tell those who wait, the banner repeats what last happened.
  local function prompt_of(state, latest)
    local result = rules.result(state)
    if result then
      local scores = {}
      for player, score in ipairs(result.scores or {}) do
        scores[player] = kit.names[player] .. " " .. score
      end
      if #scores == 0 then
        return latest ~= "" and latest or "The game is over."
      end
      local best = kit.outline.lowest_wins and "lowest" or "highest"
      return "Scores: " .. table.concat(scores, ", ") .. ". The " .. best .. " wins."
    elseif rules.together(state) then
      return "All choose in secret, and the choices are shown together."
    elseif waiting.state ~= state then
      local choice = rules.choice(state)
      local is_plain = choice.waiting:find("^Player %d+ is to move%.$")
      waiting = { state = state, text = choice.by_hand or not is_plain and choice.waiting or nil }
    end
    return waiting.text or latest
  end

  local function player_line(view, player)
    local parts = {}
    for index, described in ipairs(values.listed("player")) do
      parts[index] = values.capital(described.label) .. " " .. values.text(view, described, player)
    end
    local colour = kit.layout.colours[kit.names[player]].text
    return #parts > 0 and { title = kit.names[player], value = table.concat(parts, ", "), colour = colour } or nil
  end

  function news.status(position)
    local view, lines = sights.view(position, 0), {}
    for player = 1, view.players do
      lines[#lines + 1] = player_line(view, player)
    end
    for _, described in ipairs(values.listed("")) do
      lines[#lines + 1] = { title = values.capital(described.label), value = values.text(view, described) }
    end
    for _, setting in ipairs(kit.outline.settings) do
      local line = { title = values.capital(setting.label), value = tostring(view.settings[setting.name]) }
      lines[#lines + 1] = not setting.fixed and line or nil
    end
    if #view.options > 0 then
      lines[#lines + 1] = { title = "House rules", value = (table.concat(view.options, ", "):gsub("%-", " ")) }
    end
    local prompt = prompt_of(position.state, position.latest or table.concat(rules.opening(position.state, 0), " "))
    return { stage = kit.layout.title, prompt = prompt, rows = {}, lines = lines }
  end

  -- The lines of the log that read differently for this seat, or that only it has.
  function news.whispers(state, seat)
    local is_public, lines = {}, {}
    for _, line in ipairs(rules.opening(state, 0)) do
      is_public[line] = true
    end
    for _, line in ipairs(rules.opening(state, seat)) do
      lines[#lines + 1] = not is_public[line] and line or nil
    end
    return lines
  end

  local function remembered(place, view, public)
    local names, is_public = {}, {}
    for _, seat in ipairs(sights.insiders(place.zone.sight, place.player, view.players)) do
      if seat == view.player then
        return names
      end
    end
    for _, entry in ipairs(public.zones[place.key]) do
      is_public[entry.id or ""] = true
    end
    local entries = view.zones[place.key]
    for index = #entries, 1, -1 do
      local entry = entries[index]
      names[#names + 1] = entry.id and not is_public[entry.id] and values.card_name(entry) or nil
    end
    return names
  end

  -- What the seat was last told, and the hidden cards that it alone has followed.
  function news.note(position, seat)
    local view, public = sights.view(position, seat), sights.view(position, 0)
    local parts, count = news.whispers(sights.state(position, seat), seat), 0
    for _, place in ipairs(kit.places.all(view.players)) do
      local names = place.zone.sight ~= "all" and remembered(place, view, public) or {}
      if #names > 0 and count + #names <= MOST_REMEMBERED then
        count = count + #names
        parts[#parts + 1] = "In " .. place.label .. ": " .. lineup.listed(names) .. "."
      end
    end
    return parts[1] and table.concat(parts, "  ")
  end

  return news
end
