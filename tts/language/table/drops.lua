-- What it means to let go of a card somewhere. `laid` is the scene that it was picked from.
local areas = require("runtime.areas")

local SLACK = 0.6 -- a card let go this near to its own zone has been put back

return function(kit)
  local options, places = kit.options, kit.places

  -- What a point may stand for, the most particular first.
  local function tokens_at(laid, piece, place, count, x, z)
    local tokens = {}
    for _, other in ipairs(laid) do
      local is_seen = other.card and other.id ~= piece.id and (other.owner or piece.mover) == piece.mover
      local box = is_seen and {
        x = other.x, z = other.z, turn = other.turn,
        width = other.shape.width * other.size, depth = other.shape.depth * other.size,
      }
      tokens[#tokens + 1] = box and other.card ~= piece.card and areas.holds(box, x, z) and "card " .. other.card or nil
    end
    tokens[#tokens + 1] = place and "zone " .. place.key
    tokens[#tokens + 1] = place and place.player > 0 and "player " .. place.player or nil
    for player = 1, count do
      local sign = places.area("player-sign", player)
      tokens[#tokens + 1] = sign and areas.holds(sign, x, z) and "player " .. player or nil
    end
    return tokens
  end

  return function(position, laid, piece, x, z)
    local seat, count = piece.mover, kit.rules.count(position.state)
    local choice, picked = options.choice(position, seat), piece.pick
    if not choice or math.abs(x - piece.x) + math.abs(z - piece.z) < SLACK then
      return nil
    end
    local place = places.at(count, x, z)
    local legal, moves, refused = options.matching(choice.options, picked)
    local is_home = place == piece.place or not place and areas.holds(piece.place.box, x, z, SLACK)
    for _, token in ipairs(tokens_at(laid, piece, place, count, x, z)) do
      local is_aimed = not is_home or token:sub(1, 5) == "card "
      local intent = is_aimed and options.intent(seat, choice.options, options.with(picked, token))
      if intent then
        return intent
      end
    end
    if is_home then
      return nil
    end
    for _, list in ipairs({ legal, refused }) do
      for _, option in ipairs(list) do
        if place and options.lead(option, seat, places.all(count)) == place then
          return options.intent(seat, choice.options, options.with(picked, "verb " .. option.verb))
        end
      end
    end
    local part = moves[1] and options.next_part(moves[1], picked)
    if part and (part.kind == "card" or part.kind == "zone" or part.kind == "player") then
      return { refusal = "Drop it on one of the lit places." }
    end
    return options.intent(seat, choice.options, picked)
  end
end
