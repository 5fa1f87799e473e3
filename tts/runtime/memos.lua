-- The script notes what each object is in its memo, which lasts through a save and shows to nobody.
local memos = {}

memos.STOCK = "pnp stock"

-- `owner` is the one seat that may see a secret piece.
function memos.piece(id, owner)
  return "pnp piece " .. (owner or "-") .. " " .. id
end

-- A piece's id, and its owner if it is secret.
function memos.read(object)
  local owner, id = (object.memo or ""):match("^pnp piece (%S+) (.*)$")
  return id, owner and tonumber(owner)
end

return memos
