-- The script notes what each object is in its memo, which lasts through a save and shows to nobody.
local memos = {}

memos.STOCK = "pnp stock"

-- `owner` is the seat of a secret piece, and `only` lists the seats to which it is visible at all.
function memos.piece(id, owner, only)
  return "pnp piece " .. (owner or "-") .. (only and "+" .. table.concat(only, "+") or "") .. " " .. id
end

-- A piece's id, and its `owner` and `only` if it is secret.
function memos.read(object)
  local secrecy, id = (object.memo or ""):match("^pnp piece (%S+) (.*)$")
  local numbers = {}
  for number in (secrecy or ""):gmatch("%d+") do
    numbers[#numbers + 1] = tonumber(number)
  end
  return id, numbers[1], numbers[2] and { table.unpack(numbers, 2) }
end

return memos
