return function(_, layout)
  local game = { has_secrets = false }

  function game.scene(position)
    local scene, seen = {}, {}
    for index, card in ipairs(position.state.line) do
      seen[card] = (seen[card] or 0) + 1
      local x = layout.left + layout.step * (index - 1)
      scene[index] = { id = card .. seen[card], key = "loot/" .. card, x = x, z = 0 }
    end
    return scene
  end

  return game
end
