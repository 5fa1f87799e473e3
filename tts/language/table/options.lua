-- A seat's options, and how they narrow as it picks their parts one by one.
--
-- Each verb and part has a `token`. What a seat has picked so far is a list of tokens.
local by_hand = require("language.table.by_hand")
local lineup = require("runtime.lineup")

local function token_of(part, index)
  if part.kind == "card" then
    return "card " .. part.id
  elseif part.kind == "zone" then
    return "zone " .. part.zone
  end
  return (part.kind == "player" and "player " or "part " .. index .. " ") .. tostring(part.value)
end

local function has(list, wanted)
  for _, each in ipairs(list) do
    if each == wanted then
      return true
    end
  end
  return false
end

return function(kit)
  local options, known = {}, {}

  -- The open choice, as the rules give it, with tokens; nil if the seat has none.
  function options.choice(position, seat)
    if seat > kit.rules.count(position.state) or not position.acting[seat] then
      return nil
    end
    local state = kit.sights.state(position, seat)
    if not known[seat] or known[seat].state ~= state then
      local choice = kit.rules.player(state) == seat and kit.rules.choice(state) or nil
      if choice and choice.by_hand then
        by_hand(kit, choice.options, kit.sights.view(position, seat), state)
      end
      for _, option in ipairs(choice and choice.options or {}) do
        option.label = lineup.with_names(option.label)
        option.word = kit.values.capital(kit.layout.verbs[option.verb] or option.verb)
        option.tokens = { ["verb " .. option.verb] = true }
        for index, part in ipairs(option.parts) do
          part.token, part.label = token_of(part, index), lineup.with_names(part.label)
          option.tokens[part.token] = true
        end
      end
      known[seat] = { state = state, choice = choice }
    end
    return known[seat].choice
  end

  function options.with(picked, token, another)
    local longer = { table.unpack(picked) }
    longer[#longer + 1] = not has(longer, token) and token or nil
    return another and options.with(longer, another) or longer
  end

  -- The options that have every picked token: the legal ones, those of them with different moves,
  -- and the refused ones.
  function options.matching(list, picked)
    local legal, moves, refused, is_listed = {}, {}, {}, {}
    for _, option in ipairs(list) do
      local fits = true
      for _, token in ipairs(picked) do
        fits = fits and option.tokens[token]
      end
      if fits and option.reason then
        refused[#refused + 1] = option
      elseif fits then
        legal[#legal + 1] = option
        moves[#moves + 1] = not is_listed[option.move] and option or nil
        is_listed[option.move] = true
      end
    end
    return legal, moves, refused
  end

  -- What the seat has picked; and if that leads to no legal move, nothing and the reason.
  function options.picked(position, seat, choice)
    local picked = type(position.selected[seat]) == "table" and position.selected[seat] or {}
    local legal, _, refused = options.matching(choice.options, picked)
    if #legal == 0 then
      return {}, refused[1] and refused[1].reason
    end
    return picked
  end

  -- The first part that is not picked yet, and its number.
  function options.next_part(option, picked)
    for index, part in ipairs(option.parts) do
      if not has(picked, part.token) then
        return part, index
      end
    end
    return nil
  end

  -- The zone to which an option's card usually goes.
  function options.lead(option, seat, all)
    local lead = #option.parts == 1 and option.parts[1].kind == "card" and kit.layout.leads[option.verb]
    return lead and all[lead.zone .. (lead.is_own and "-" .. seat or "")] or nil
  end

  -- What comes of picking these tokens: the only move that has them, a narrower choice or a refusal.
  function options.intent(seat, list, picked)
    local _, moves, refused = options.matching(list, picked)
    if #moves == 1 then
      return { seat = seat, move = moves[1].move }
    elseif #moves > 1 then
      return { seat = seat, select = picked }
    end
    return refused[1] and { refusal = lineup.with_names(refused[1].reason) }
  end

  return options
end
