-- What each seat may see. The table is drawn from these views, so it cannot show more than they do.
return function(kit)
  local rules, teams = kit.rules, kit.outline.teams
  local sights = {}
  local views = {} -- by viewer: { state, view }

  -- In a step made at once, each seat has a position of its own.
  function sights.state(position, seat)
    local own = position.own and position.own[seat]
    if own or position.own or not rules.together(position.state) then
      return own or position.state
    end
    return rules.alone(position.state, seat)
  end

  function sights.view(position, seat)
    local state = seat == 0 and position.state or sights.state(position, seat)
    if not views[seat] or views[seat].state ~= state then
      views[seat] = { state = state, view = rules.view(state, seat) }
    end
    return views[seat].view
  end

  -- The state whose zones lie as the seat's view lists them.
  function sights.shown_state(position, seat)
    return rules.together(position.state) and rules.alone(sights.state(position, seat), seat) or position.state
  end

  function sights.is_person(position, seat)
    return not (position.bots and position.bots[seat])
  end

  -- The seats that see into a hidden zone, or a hidden value, of `player`.
  function sights.insiders(sight, player, count)
    local seats = {}
    for seat = 1, count do
      local is_mate = sight == "team" and teams > 0 and (seat - player) % teams == 0
      seats[#seats + 1] = sight ~= "nobody" and player > 0 and (seat == player or is_mate) and seat or nil
    end
    return seats
  end

  return sights
end
