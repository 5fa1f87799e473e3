-- Lays out the cards of every zone.
--
-- What everyone sees is drawn from a spectator's view, with a decoy's back for each hidden card. Over
-- that lie the cards that only some may see, which are invisible to the rest.
local copy = require("runtime.copy")

return function(kit)
  local rules, layout, places, sights = kit.rules, kit.layout, kit.places, kit.sights
  local add_items, rank = require("language.table.laying")(kit), {}
  for index, card in ipairs(kit.outline.cards) do
    rank[card.card] = index
  end

  local function item_of(entry, id, is_open, count)
    return { entry = entry, id = id, is_open = is_open and entry.card ~= nil, marks = kit.values.marks(entry, count) }
  end

  -- By card, the place that it was in before the last move.
  local function origins(position, all)
    local states, found = position.earlier or {}, {}
    for _, place in ipairs(states[#states - 1] and all or {}) do
      for _, card in ipairs(rules.cards_in(states[#states - 1], place.key)) do
        found["card " .. card] = place
      end
    end
    return found
  end

  -- Cards that all can see come first in a hidden hand, so that both layers leave them one spot.
  local function in_order(items, place)
    if not place.style.is_hand or place.zone.sight == "all" then
      return items
    end
    for index, item in ipairs(items) do
      local is_ranked = item.is_open or item.is_elsewhere
      item.rank = (item.entry.shown and 0 or 1e6) + (is_ranked and rank[item.entry.card] or 0) + index / 1e4
    end
    table.sort(items, function(a, b)
      return a.rank < b.rank
    end)
    return items
  end

  -- Free play has no decoys.
  local function give_real_cards(items, state, cards)
    local reals, shown = {}, {}
    for _, item in ipairs(items) do
      shown[item.is_open and item.entry.card or ""] = (shown[item.is_open and item.entry.card or ""] or 0) + 1
    end
    for _, card in ipairs(cards) do
      local key = rules.cell(state, card, "card")
      shown[key] = (shown[key] or 0) - 1
      if shown[key] < 0 then
        table.insert(reals, math.random(#reals + 1), key)
      end
    end
    for _, item in ipairs(items) do
      item.real = not item.is_open and table.remove(reals) or nil
    end
  end

  -- The cards of a finished trick still lie together, and not yet where they have gone.
  local function with_trick(items, place, trick, count)
    local kept = {}
    for _, item in ipairs(items) do
      kept[#kept + 1] = not trick.holds[item.id] and item or nil
    end
    for _, card in ipairs(trick.key == place.key and trick.cards or {}) do
      kept[#kept + 1] = item_of(card.entry, card.id, true, count)
    end
    return kept
  end

  local function public_items(drawing, view, state)
    local place, items = drawing.place, {}
    local cards, is_open = rules.cards_in(state, place.key), place.zone.sight == "all"
    for index, entry in ipairs(view.zones[place.key]) do
      local id = is_open and "card " .. cards[index] or "shown " .. place.key .. " " .. index
      items[index] = item_of(entry, id, is_open or entry.shown, view.players)
    end
    if drawing.is_free and not is_open then
      give_real_cards(items, state, cards)
    elseif drawing.trick then
      items = with_trick(items, place, drawing.trick, view.players)
    end
    return in_order(items, place)
  end

  -- The seat's own sight of a zone. What all can see there is only left room for.
  local function add_private(drawing, position, seat, only, public)
    local place, view, items, is_public = drawing.place, sights.view(position, seat), {}, {}
    local cards, is_new = rules.cards_in(sights.state(position, seat), place.key), false
    for _, item in ipairs(public) do
      is_public[item.id] = item.is_open
    end
    for index, entry in ipairs(view.zones[place.key]) do
      local id = "card " .. cards[index]
      local item = item_of(entry, id, true, view.players)
      item.is_elsewhere = is_public[id] or entry.shown and #drawing.moved[seat] == 0 or not entry.card
      item.id = drawing.is_laid[id] and id .. " for " .. seat or id
      items[index], is_new = item, is_new or not item.is_elsewhere
    end
    if is_new then
      local own = copy(drawing)
      own.owner, own.only = seat, only
      add_items(own, in_order(items, place))
    end
  end

  -- A seat that sees into a hidden zone, its owner before all, and the seats that look with it.
  local function keeper_of(position, place, moved)
    local only, keeper = sights.insiders(place.zone.sight, place.player, rules.count(position.state)), nil
    for _, seat in ipairs(only) do
      keeper = sights.is_person(position, seat) and (seat == place.player or not keeper) and seat or keeper
    end
    return keeper, keeper and #moved[keeper] > 0 and { keeper } or only
  end

  return function(scene, position, trick)
    local view = sights.view(position, 0)
    local all, state = places.all(view.players), sights.shown_state(position, 0)
    local drawing = {
      scene = scene, origins = origins(position, all), is_free = position.free, is_laid = {},
      moved = position.drafts, source = #(position.earlier or {}) == 1 and all[layout.source] or nil,
      is_from_afar = places.is_from_afar(position), trick = trick,
    }
    for _, place in ipairs(all) do
      for _, card in ipairs(place.zone.sight == "all" and rules.cards_in(state, place.key) or {}) do
        drawing.is_laid["card " .. card] = true
      end
    end
    for id in pairs(trick and trick.holds or {}) do
      drawing.is_laid[id] = true
    end
    for _, place in ipairs(all) do
      if place.box then
        local keeper, only = keeper_of(position, place, drawing.moved)
        drawing.place, drawing.keeper = place, keeper
        local public = public_items(drawing, view, state)
        for _, item in ipairs(position.free and keeper and public or {}) do
          item.is_elsewhere = not item.is_open
        end
        add_items(drawing, public)
        if keeper and place.zone.sight ~= "all" then
          add_private(drawing, position, keeper, only, public)
        end
        for seat = 1, place.zone.sight == "all" and view.players or 0 do
          if #drawing.moved[seat] > 0 and sights.is_person(position, seat) and position.own then
            add_private(drawing, position, seat, { seat }, public)
          end
        end
      end
    end
  end
end
