-- Sorts the cards of a zone into as many stacks as its box has room for.

local ROOMY, SMALLEST = 0.7, 0.45 -- shares of a card's full size

local function likeness(item)
  local entry = item.entry
  return (item.is_open and entry.card or "hidden") .. tostring(entry.side) .. tostring(entry.face_down)
    .. tostring(entry.turned) .. table.concat(item.marks, " ")
end

local function by_likeness(items)
  local stacks, found = {}, {}
  for _, item in ipairs(items) do
    local kind = likeness(item)
    if not found[kind] then
      found[kind] = {}
      stacks[#stacks + 1] = found[kind]
    end
    table.insert(found[kind], item)
  end
  return stacks
end

-- Each stack lists its items from the bottom up. Copies share a stack when room is short, and then
-- the oldest cards do.
return function(items, box, shape, is_grouped, fit)
  local function fits(count, share)
    return count <= #(box.slots or {}) or fit(box, shape, count) >= share * box.size
  end
  local stacks = {}
  if #items > 0 and not fits(2, ROOMY) then
    return { items }
  elseif is_grouped or not fits(#items, ROOMY) then
    stacks = by_likeness(items)
  end
  if not is_grouped and (#stacks == 0 or #stacks > 0.6 * #items and fits(#items, SMALLEST)) then
    for index, item in ipairs(items) do
      stacks[index] = { item }
    end
  end
  while #stacks > 1 and not fits(#stacks, SMALLEST) do
    for _, item in ipairs(table.remove(stacks, 2)) do
      table.insert(stacks[1], item)
    end
  end
  return stacks
end
