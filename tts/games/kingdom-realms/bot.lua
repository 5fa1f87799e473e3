-- The table's bot. It tries every way to finish its turn, then the opponent's replies to the best
-- few. It sees only a view, and looks at a few positions in each step.
local POSITIONS_A_STEP = 3
local OWN_POSITIONS = 200 -- the most that it looks at for its own turn,
local REPLY_POSITIONS = 50 -- and for the reply to each plan
local PLANS = 5

return function(rules)
  -- Returns a function that looks at one more position of the turn, the shortest ways first, and
  -- says whether any is left. Each way to end the turn goes to `found(first_move, state)`.
  local function explorer(start, limit, found)
    local queue, done = {}, 0
    local function branch(state, first)
      for _, move in ipairs(rules.moves(state)) do
        queue[#queue + 1] = { state = state, move = move, first = first or move }
      end
    end
    branch(start, nil)
    return function()
      done = done + 1
      local way = queue[done]
      local state = rules.advance(rules.copy(way.state), way.move)
      local verb = (rules.moves(state)[1] or "play "):sub(1, 5)
      if verb == "play " or verb == "keep " then found(way.first, state) else branch(state, way.first) end
      return done < #queue and done < limit
    end
  end

  -- Keeps the best few plans, best first.
  local function shortlist(plans, plan)
    local place = #plans + 1
    while place > 1 and plans[place - 1].worth < plan.worth do
      plans[place], place = plans[place - 1], place - 1
    end
    plans[place] = plan
    plans[PLANS + 1] = nil
  end

  return function(view, random)
    local plans, answered, start, explore = {}, 0, nil, nil

    -- Replies are known only while the supply stays: a new round's is a guess.
    local function next_reply()
      answered = answered + 1
      local plan = plans[answered]
      if not plan or not rules.player(plan.state) then return nil end
      if #rules.cards_in(plan.state, "supply") > #rules.cards_in(start, "supply") then return nil end
      local unanswered, worst = plan.worth, math.huge
      return explorer(plan.state, REPLY_POSITIONS, function(_, state)
        worst = math.min(worst, rules.evaluate(state, view.player))
        plan.worth = worst + unanswered / 100 -- among lost causes, hope for a mistake
      end)
    end

    return function()
      if not start then
        start = rules.imagine(view, random)
        explore = #rules.moves(start) > 1 and explorer(start, OWN_POSITIONS, function(move, state)
          shortlist(plans, { move = move, state = state, worth = rules.evaluate(state, view.player) })
        end)
        return nil
      end
      for _ = 1, POSITIONS_A_STEP do
        if explore and not explore() then explore = next_reply() end
      end
      if explore then return nil end
      local best = plans[1] or { move = rules.moves(start)[1] }
      for _, plan in ipairs(plans) do best = plan.worth > best.worth and plan or best end
      return best.move
    end
  end
end
