-- The move with the best `outlook` in game.rules, in one guess at what is hidden. Each call of the
-- function that it returns does one small part of the work.
return function(rules)
  return function(view, random)
    local world, after, at = nil, nil, 0
    local best, best_score, ties = nil, -math.huge, 0

    local function score(state)
      local winners = rules.winners(state)
      if not winners then return rules.value(state, "outlook", view.player) end
      return #winners ~= 1 and 0 or winners[1] == view.player and 1e9 or -1e9
    end

    return function()
      if not world then
        world = rules.imagine(view, random)
      elseif after then
        local value = score(after)
        if value >= best_score then
          ties = value > best_score and 1 or ties + 1
          if random(ties) == 1 then best, best_score = rules.moves(world)[at], value end
        end
        after = nil
      elseif at < #rules.moves(world) then
        at = at + 1
        after = rules.apply(world, rules.moves(world)[at])
      else
        return best
      end
      return nil
    end
  end
end
