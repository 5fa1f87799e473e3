-- The table of any game in the rules language. `layout` comes from pnp/table/written/layout.py.
return function(rules, layout, names)
  local kit = { rules = rules, layout = layout, names = names, outline = rules.outline }
  kit.places = require("language.table.places")(kit)
  kit.sights = require("language.table.sights")(kit)
  kit.values = require("language.table.values")(kit)
  kit.options = require("language.table.options")(kit)
  local lay_cards = require("language.table.cards")(kit)
  local lay_signs = require("language.table.signs")(kit)
  local lay_targets = require("language.table.targets")(kit)
  local drop = require("language.table.drops")(kit)
  local finished_trick = require("language.table.tricks")(kit)
  local laid = {}

  local game = require("language.table.set_up")(kit)
  local news = require("language.table.news")(kit)
  game.status, game.winners, game.whispers = news.status, news.winners, news.whispers
  game.turn = require("language.table.menu")(kit, news)
  game.has_secrets = rules.outline.has_secrets
  game.actors, game.alone = rules.together, rules.alone
  game.opening, game.reveals = rules.opening, rules.reveals

  -- A move that played itself would tell the others that there was no other.
  function game.forced()
    return nil
  end

  function game.scene(position)
    laid = {}
    lay_cards(laid, position)
    lay_signs(laid, position)
    if not position.free then
      lay_targets(laid, position)
    end
    return laid
  end

  function game.interlude(position)
    local trick, scene = finished_trick(position), {}
    if trick then
      lay_cards(scene, position, trick)
      lay_signs(scene, position)
    end
    return trick and scene
  end

  function game.drop(position, piece, x, z)
    return drop(position, laid, piece, x, z)
  end

  return game
end
