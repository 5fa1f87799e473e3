-- Which pieces each place gets at one set-up. The data comes from pnp/table/set_up.py.
local data = require("data")

local function shuffle(list)
  for count = #list, 2, -1 do
    local other = math.random(count)
    list[count], list[other] = list[other], list[count]
  end
end

-- Draws with a count come first, then those that take what is left, and last those of empty
-- seats. Among equals, the one with the narrower choice is first.
local function draws_in_order(is_seated)
  local draws = {}
  for number, place in ipairs(data.places) do
    for _, draw in ipairs(place.draws) do
      local stage = place.colour and not is_seated[place.colour] and 3 or draw.is_late and 2 or 1
      local pool = data.pools[draw.pool]
      local rank = (stage * 1e6 + #pool) * 1e6 + #draws
      draws[#draws + 1] = { place = number, pool = pool, count = draw.count, rank = rank }
    end
  end
  table.sort(draws, function(first, second)
    return first.rank < second.rank
  end)
  return draws
end

local function take(left, pool, count, keys)
  local choices = {}
  for _, key in ipairs(pool) do
    for _ = 1, left[key] do
      choices[#choices + 1] = key
    end
  end
  for index = 1, math.min(count or #choices, #choices) do
    local other = count and math.random(index, #choices) or index
    local key = choices[other]
    choices[other] = choices[index]
    keys[#keys + 1], left[key] = key, left[key] - 1
  end
end

-- By place, the keys of its pieces from the top down.
return function(is_seated)
  local left, filled = {}, {}
  for _, piece in ipairs(data.pieces) do
    left[piece.key] = piece.copies
  end
  for number, place in ipairs(data.places) do
    local is_endless = place.bag and place.bag.Name == "Infinite_Bag"
    filled[number] = {}
    for index, key in ipairs(place.keys) do
      filled[number][index] = key
      left[key] = left[key] - (is_endless and 0 or 1)
    end
  end
  local draws = draws_in_order(is_seated)
  for _, draw in ipairs(draws) do
    take(left, draw.pool, draw.count, filled[draw.place])
  end
  for _, piece in ipairs(data.pieces) do
    left[piece.key] = piece.is_endless and 0 or left[piece.key]
  end
  for index = #draws, 1, -1 do -- no piece may stay off the table
    take(left, draws[index].pool, nil, filled[draws[index].place])
  end
  for number, place in ipairs(data.places) do
    if place.shuffled then
      shuffle(filled[number])
    end
  end
  return filled
end
