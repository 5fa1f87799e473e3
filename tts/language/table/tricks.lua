-- A trick leaves the table with the move that ends it. This finds it, so that it can be shown first.
return function(kit)
  local rules = kit.rules

  local function played_card(before, move, key)
    for _, option in ipairs(rules.choice(before).options) do
      local part, lead = option.parts[1], kit.layout.leads[option.verb]
      if option.move == move and not option.reason and lead and lead.zone == key and part.kind == "card" then
        return part.zone ~= key and rules.cards_in(before, part.zone)[part.index] or nil
      end
    end
    return nil
  end

  local function known_cards(view)
    local known = {}
    for _, entries in pairs(view.zones) do
      for _, entry in ipairs(entries) do
        known[entry.card or ""] = true
      end
    end
    return known
  end

  local function trick_in(position, before, key)
    local numbers = { table.unpack(rules.cards_in(before, key)) }
    local last = played_card(before, position.moves[#position.moves], key)
    local trick, known = { key = key, cards = {}, holds = {} }, known_cards(kit.sights.view(position, 0))
    numbers[#numbers + 1] = last
    for index, number in ipairs(numbers) do
      local entry = { card = rules.cell(before, number, "card"), id = rules.cell(before, number, "id") }
      entry.side = number == last and rules.player(before) or rules.cell(before, number, "side")
      if not known[entry.card] then
        return nil
      end
      trick.cards[index], trick.holds["card " .. number] = { entry = entry, id = "card " .. number }, true
    end
    return last and trick
  end

  -- { key, cards, holds }, or nil.
  return function(position)
    local before = position.earlier[#position.earlier - 1]
    for _, zone in ipairs(before and not rules.together(before) and kit.outline.zones or {}) do
      local is_trick = zone.sides and zone.sight == "all" and zone.slots == 0 and not zone.each_player
      if is_trick and #rules.cards_in(before, zone.name) > 0 and #rules.cards_in(position.state, zone.name) == 0 then
        return trick_in(position, before, zone.name)
      end
    end
    return nil
  end
end
