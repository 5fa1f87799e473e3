-- What a seat can do on the table itself: lit cards and places, each with a button.
--
-- What is legal may hang on a secret, so in a game with secrets only the chooser sees any of it.
local areas = require("runtime.areas")

local LIGHTS = { target = "#ffd24a", picked = "#4fe08a" }
local BUTTON, OPENING, INK = "#f2c14e", "#1f7a48", "#1b1f2a"
local LEAST_BUTTON = { width = 0.7, depth = 0.3 }
local TRAY = { x = 0, z = 0, width = 36, depth = 11, turn = 180, size = 1.6 }
local TRAY_LIFT, MOST_IN_TRAY = 1.5, 30

return function(kit)
  local options, places = kit.options, kit.places

  local function add_button(turn, plate, label, picked, colour)
    plate.label, plate.colour, plate.ink = label, colour, colour == BUTTON and INK or nil
    plate.intent = options.intent(turn.seat, turn.choice.options, picked)
    plate.id, plate.lift = "button " .. turn.seat .. " " .. plate.id, plate.lift or 0.08
    if kit.outline.has_secrets then
      plate.owner, plate.only = turn.seat, { turn.seat }
    end
    table.insert(turn.scene, plate)
  end

  local function plate_below(id, spot, width, depth, share)
    local foot = math.max(LEAST_BUTTON.depth, math.min(depth * places.FOOT * 0.85, 0.7))
    return places.plate(id, spot, 0, -(depth + foot) / 2, math.max(LEAST_BUTTON.width, width * share), foot)
  end

  local function offer_card(turn, piece, target)
    local picked = options.with(turn.picked, target.token)
    local plate = plate_below(piece.id, piece, piece.shape.width * piece.size, piece.shape.depth * piece.size, 0.8)
    plate.lift = piece.is_in_tray and TRAY_LIFT or nil
    add_button(turn, plate, target.word, picked, BUTTON)
    piece.pick, piece.light = picked, turn.may_light(piece) and LIGHTS.target or piece.light
  end

  local function offer_box(turn, id, box, is_empty, word, picked)
    local plate = plate_below(id, box, math.min(box.width, 4 * box.size), box.depth, 0.8)
    if is_empty then
      plate = places.plate(id, box, 0, 0, box.width * 0.94, box.depth * 0.94)
    end
    plate.lift, plate.light = not is_empty and 0.2 or nil, LIGHTS.picked
    add_button(turn, plate, word, picked, OPENING)
  end

  local function offer_place(turn, place, word, picked)
    local box = place and (place.sides and place.sides[turn.seat] or place.box)
    if box then
      local is_empty = true
      for _, entry in ipairs(turn.view.zones[place.key]) do
        is_empty = is_empty and place.sides and entry.side ~= turn.seat
      end
      offer_box(turn, place.key, box, is_empty, word, picked)
    end
  end

  -- The next part of each legal option, once each, by the card or the token that it stands for.
  local function next_targets(legal, picked)
    local list = {}
    for _, option in ipairs(legal) do
      local part = options.next_part(option, picked)
      local key = part and (part.kind == "card" and part.zone .. " " .. part.id or part.token)
      if key and list[key] then
        list[key].word = list[key].word == option.word and option.word or "Choose"
      elseif key then
        list[key] = { token = part.token, part = part, word = option.word }
        list[#list + 1] = list[key]
      end
    end
    return list
  end

  -- Cards to choose among that lie in a pile, or hidden, are held up for the chooser alone.
  local function offer_in_tray(turn, list)
    local shape = areas.shape(list[1].part.card:match("^[^/]*"))
    local spot_of = places.spread(TRAY, shape, #list, true)
    for index, target in ipairs(list) do
      local piece, sign = spot_of(index), places.area("player-sign", turn.seat)
      piece.id, piece.key = "tray " .. turn.seat .. " " .. index, target.part.card
      piece.shape, piece.lift, piece.is_in_tray = shape, TRAY_LIFT, true
      piece.owner, piece.only, piece.turn = turn.seat, { turn.seat }, sign and sign.turn == 0 and 0 or 180
      table.insert(turn.scene, piece)
      offer_card(turn, piece, target)
    end
  end

  local function offer_cards(turn, wanted)
    local is_option, is_picked, is_offered = {}, {}, false
    for _, option in ipairs(turn.choice.options) do
      for _, part in ipairs(option.parts) do
        is_option[part.kind == "card" and part.zone .. " " .. part.id or ""] = true
      end
    end
    for _, token in ipairs(turn.picked) do
      is_picked[token] = true
    end
    for index = 1, #turn.scene do
      local piece = turn.scene[index]
      local key = piece.card and piece.place.key .. " " .. piece.card
      local is_own = piece.owner == turn.seat or not piece.owner and not turn.is_at_once
      if key and is_option[key] and (is_own or not piece.owner) then
        piece.mover, piece.pick = is_own and turn.seat or nil, { "card " .. piece.card }
        if is_picked["card " .. piece.card] then
          piece.pick, piece.light = turn.picked, turn.may_light(piece) and LIGHTS.picked or piece.light
        elseif wanted[key] then
          offer_card(turn, piece, wanted[key])
          is_offered = true
        end
      end
    end
    local unseen = {}
    for _, target in ipairs(not is_offered and not turn.choice.by_hand and wanted or {}) do
      unseen[#unseen + 1] = target.part.card and target or nil
    end
    if #unseen > 0 and #unseen <= MOST_IN_TRAY then
      offer_in_tray(turn, unseen)
    end
  end

  local function offer(turn)
    local legal = options.matching(turn.choice.options, turn.picked)
    local all, is_led = places.all(turn.view.players), {}
    local is_quiet = turn.choice.by_hand and #turn.picked == 0 -- or every card would be lit
    local wanted = is_quiet and {} or next_targets(legal, turn.picked)
    offer_cards(turn, wanted)
    for _, target in ipairs(wanted) do
      local part, picked = target.part, options.with(turn.picked, target.token)
      local sign = part.kind == "player" and places.area("player-sign", part.value)
      if sign then
        offer_box(turn, target.token, sign, false, target.word, picked)
      elseif part.kind == "zone" then
        offer_place(turn, all[part.zone], target.word .. (#turn.picked > 0 and " here" or ""), picked)
      end
    end
    for _, option in ipairs(legal) do
      local lead = not options.next_part(option, turn.picked) and options.lead(option, turn.seat, all)
      if lead and not is_led[lead] then
        is_led[lead] = true
        offer_place(turn, lead, option.word, options.with(turn.picked, "verb " .. option.verb))
      end
    end
  end

  return function(scene, position)
    for seat = 1, kit.rules.count(position.state) do
      local choice = kit.sights.is_person(position, seat) and options.choice(position, seat)
      if choice then
        offer({
          scene = scene, seat = seat, choice = choice, view = kit.sights.view(position, seat),
          picked = options.picked(position, seat, choice), is_at_once = kit.rules.together(position.state),
          may_light = function(piece)
            return not kit.outline.has_secrets or piece.only ~= nil
          end,
        })
      end
    end
  end
end
