-- Which of the table's chairs the players of this match have. Outside a match, it lists them all.
local data = require("data")

local lineup = { colours = {}, chairs = {} } -- by player

-- `colours` is changed in place, because table scripts hold on to it.
function lineup.set(chairs)
  for seat = 1, #data.seats do
    local chair = not chairs and seat or chairs and chairs[seat] or nil
    lineup.chairs[seat], lineup.colours[seat] = chair, chair and data.seats[chair]
  end
end

-- Chairs for `count` players, clockwise: those that are taken, and others spread round the table.
function lineup.choose(count, is_taken)
  local wishes, is_used, chairs = {}, {}, {}
  for chair, colour in ipairs(data.seats) do
    wishes[#wishes + 1] = is_taken(colour) and chair or nil
  end
  local first = wishes[1] or 1
  for step = 0, count - 1 do
    wishes[#wishes + 1] = (first - 1 + math.floor(step * #data.seats / count)) % #data.seats + 1
  end
  for _, chair in ipairs(wishes) do
    if #chairs < count and not is_used[chair] then
      is_used[chair], chairs[#chairs + 1] = true, chair
    end
  end
  table.sort(chairs)
  return chairs
end

-- Rules speak of "player 1", and people at the table of "White".
function lineup.with_names(text, colours)
  local named = text:gsub("[Pp]layer (%d+)", function(seat)
    return (colours or lineup.colours)[tonumber(seat)]
  end)
  return named
end

-- "White, Red and Green"
function lineup.listed(names)
  if #names < 2 then
    return names[1] or ""
  end
  return table.concat(names, ", ", 1, #names - 1) .. " and " .. names[#names]
end

lineup.set(nil)

return lineup
