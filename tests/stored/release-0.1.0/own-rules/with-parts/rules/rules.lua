-- The rules of Loot Line for the table. `data` is what lua_data() returns in __init__.py.
return function(data)
  local rules = {}

  function rules.new_record(random)
    local line = {}
    for count, card in ipairs(data.deck) do
      table.insert(line, random(count), card)
    end
    return { game = "loot-line", line = line, moves = {} }
  end

  function rules.start(record)
    return { line = record.line, scores = { 0, 0 }, player = 1 }
  end

  function rules.player(state)
    return #state.line > 0 and state.player or nil
  end

  function rules.legal(state)
    return #state.line > 0 and { "left", "right" } or {}
  end

  function rules.apply(state, move)
    if #state.line == 0 or (move ~= "left" and move ~= "right") then
      return nil, "take the card on the left or the right, while there is one"
    end
    local line, scores = { table.unpack(state.line) }, { table.unpack(state.scores) }
    local card = table.remove(line, move == "left" and 1 or #line)
    scores[state.player] = scores[state.player] + data.gold[card]
    return { line = line, scores = scores, player = 3 - state.player }
  end

  function rules.result(state)
    if #state.line > 0 then return nil end
    local first, second = state.scores[1], state.scores[2]
    return { winner = first > second and 1 or second > first and 2 or 0 }
  end

  function rules.view(state)
    return state
  end

  function rules.describe(state, move)
    local card = state.line[move == "left" and 1 or #state.line]
    return "Player " .. state.player .. " takes the " .. card .. "."
  end

  return rules
end
