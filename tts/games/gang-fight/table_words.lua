-- The public account of a position.
local COLOURS = { "#ffffff", "#7db8ff" }
local DUTIES = {
  place = "Place six fighters in secret, then press Ready.",
  speed = "Choose in secret which die is speed. The other gives tokens.",
  pick = "Choose the pairing that fights next.",
  spend = "Spend a token, use a power, or pass. Two passes in a row end the fight.",
  advance = "Move a support fighter into the gap.",
}
return function(rules, facts, names)
  local words = {}

  function words.counted(count, one, many)
    return count .. " " .. (count == 1 and one or many)
  end

  function words.losses(side)
    local lost = "Lost " .. #side.lost .. " of " .. side.most_losses
    return lost .. ", " .. words.counted(side.heroes, "hero", "heroes") .. " left"
  end

  local function downfall(view, seat)
    local side = view.sides[seat]
    if side.heroes == 0 then
      return names[seat] .. " has no hero left."
    end
    return #side.lost >= side.most_losses and names[seat] .. " has lost half the gang." or nil
  end

  local function verdict(view)
    local first, second = downfall(view, 1), downfall(view, 2)
    if not first or not second then
      return first or second
    end
    local lost = #view.sides[1].lost .. " against " .. #view.sides[2].lost
    return "Both gangs are beaten, so fewer losses decide: " .. lost .. "."
  end

  local function side_row(position, view, seat)
    local side, value = view.sides[seat], nil
    if view.phase == "place" then
      value = position.sealed[seat] and "Ready" or "Placing fighters"
    elseif view.phase == "speed" then
      value = "Rolled " .. table.concat(side.rolled, " and ") .. (position.sealed[seat] and ": ready" or "")
    else
      local pace = view.faster == seat and "faster" or "slower"
      value = words.counted(side.tokens, "token", "tokens") .. ", speed " .. side.speed .. " (" .. pace .. ")"
    end
    return {
      title = names[seat] .. ": " .. position.record.names[seat],
      value = value,
      colour = COLOURS[seat],
      detail = words.losses(side) .. ".\n" .. words.counted(#side.reinforcements, "reinforcement.", "reinforcements."),
    }
  end

  local function fight_row(view)
    local lines, falling = {}, {}
    for seat, side in ipairs(view.sides) do
      lines[seat] = side.slots[view.column].name .. ": attack " .. side.attack .. ", defence " .. side.defence
      falling[#falling + 1] = side.falls and names[seat] .. "'s fighter falls" or nil
    end
    return {
      title = "The fight in column " .. view.column,
      value = "As it stands, " .. (#falling == 2 and "both fall" or falling[1] or "nobody falls"),
      detail = table.concat(lines, "\n"),
    }
  end

  function words.status(position)
    local view = facts(position.state)
    local rows = { side_row(position, view, 1), side_row(position, view, 2) }
    rows[3] = view.spending and fight_row(view) or nil
    local stage = view.round == 0 and "Set-up" or "Round " .. view.round
    return {
      stage = stage .. (view.fatigue > 0 and ", fatigue " .. view.fatigue or ""),
      prompt = not rules.player(position.state) and (verdict(view) or "") or DUTIES[view.phase] or "",
      rows = rows,
    }
  end

  return words
end
