-- The bot of any game in the rules language, as pnp/balance/sampling.py. It has
-- only its view. It guesses at what is hidden, and tries each move in each guess with a short run of
-- random moves after it. It works in small steps, so that TTS never stands still.
local EFFORT = 300 -- moves that it may try out for one choice
local MOST_GUESSES = 24
local MOST_FOLLOWED = 10 -- after one look at every move
local MOVES_A_STEP, SECONDS_A_STEP = 25, 0.004
local MOST_STEPS = 150 -- it then takes the best move so far
local ROUNDS_AHEAD, LONGEST_RUN = 6, 120
local SCALE = 5 -- a gain of this much counts half as much as a win

local function shuffled(list, random)
  local mixed = {}
  for index, item in ipairs(list) do
    table.insert(mixed, random(index), item)
  end
  return mixed
end

return function(rules)
  local teams = rules.outline.teams > 0 and rules.outline.teams or math.huge

  -- Rivals count a little less than the player, so that a score which all share is still raised.
  local function lead_of(state, player)
    local merits = rules.merits(state)
    if not merits then return nil end
    local top, sum, count = -math.huge, 0, 0
    for other, merit in ipairs(merits) do
      local apart = math.abs(other - player)
      if apart > 0 and (apart < teams or apart % teams ~= 0) then
        top, sum, count = math.max(top, merit), sum + merit, count + 1
      end
    end
    return merits[player] - (count > 0 and 0.4 * (top + sum / count) or 0)
  end

  local function worth(state, player, before)
    local gain = (lead_of(state, player) or 0) - (before or 0)
    local winners = rules.winners(state)
    local outcome = winners and -1 or 0
    for _, winner in ipairs(winners or {}) do
      if winner == player then outcome = 1 - 0.1 * (#winners - 1) end
    end
    return outcome + gain / (math.abs(gain) + SCALE)
  end

  -- `legal` are the moves that the table will accept; without it, those of the first guess.
  return function(view, random, legal)
    local player, effort, steps = view.player, 0, 0
    local tried, guesses, at = nil, 0, 0
    local world, before, dice, run = nil, nil, nil, nil

    local function guess()
      world, guesses, at = rules.imagine(view, random), guesses + 1, 0
      before, dice = lead_of(world, player), {}
      if not tried then
        tried = {}
        for index, move in ipairs(shuffled(legal or rules.moves(world), random)) do
          tried[index] = { move = move, total = 0, now = 0, order = index }
        end
      end
    end

    local function ranked()
      table.sort(tried, function(one, other)
        if one.total ~= other.total then return one.total > other.total end
        return one.order < other.order
      end)
    end

    -- Every move of a guess is followed by the same dice, so that luck tells them apart less.
    local function go_on()
      if not run.state then
        run.state = rules.advance(rules.copy(world), run.each.move)
        run.each.now = worth(run.state, player, before)
        run.left = before and ROUNDS_AHEAD * rules.count(world) or LONGEST_RUN
        return guesses == 1 and #tried > MOST_FOLLOWED
      end
      local moves = rules.moves(run.state)
      if run.left == 0 or not rules.player(run.state) then
        run.each.now = run.each.now + worth(run.state, player, before)
        return true
      end
      dice[run.left] = dice[run.left] or random(720720)
      rules.advance(run.state, moves[dice[run.left] % #moves + 1])
      run.left = run.left - 1
      return false
    end

    local function end_guess()
      for _, each in ipairs(tried) do
        each.total, each.now = each.total + each.now, 0
      end
      ranked()
      for index = #tried, MOST_FOLLOWED + 1, -1 do
        tried[index] = nil
      end
      world = nil
      return effort >= EFFORT or guesses >= MOST_GUESSES or #tried == 1
    end

    local function work()
      effort = effort + 1
      if not world then
        guess()
      elseif run then
        -- A guess may break the rules where they read something that the view leaves out.
        local worked, is_done = pcall(go_on)
        run = worked and not is_done and run or nil
      elseif at < #tried then
        at = at + 1
        run = { each = tried[at] }
      else
        return end_guess()
      end
      return false
    end

    return function()
      local began = os.clock()
      steps = steps + 1
      for _ = 1, MOVES_A_STEP do
        if work() then return tried[1].move end
        if os.clock() - began > SECONDS_A_STEP then break end
      end
      return steps >= MOST_STEPS and tried[1].move or nil
    end
  end
end
