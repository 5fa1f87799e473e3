"""A save less what came from its base and is beyond pnp: other pictures, models and scripts."""

from collections.abc import Container, Iterator
from typing import Any

from pnp.source.formats.tts_saves import DECKS
from pnp.table.base import containers as tree
from pnp.table.base.marks import mark_of, seal_of, text_of
from pnp.table.links import file_name, links_in
from pnp.table.reading import State

_INNER = ("ContainedObjects", "ChildObjects", "States")
_NO_SCRIPT = {"LuaScript": "", "LuaScriptState": "", "XmlUI": ""}


def own_part(save: State, assets: Container[str]) -> State:
    """`assets` are the names of the build's pictures. Our pieces stay in plain decks and bags,
    and are lifted out of anything else."""

    def is_plain(value: Any) -> bool:
        return all(file_name(link) in assets for link in links_in(value))

    def kept(states: list[State]) -> Iterator[State]:
        for state in states:
            own = {k: v for k, v in state.items() if k not in _INNER} | _NO_SCRIPT
            held, *joined = (list(kept(tree.listed(state, key))) for key in _INNER)
            is_piece = any(key in state for key in ("CardID", "CustomImage", "DeckIDs"))
            if state.get("Name") in DECKS:
                yield from tree.valid_deck(own | {"ContainedObjects": held})
            elif is_plain(own) and (mark_of(state) or links_in(own) or not is_piece):
                is_bag = "ContainedObjects" in state
                yield own | {"ContainedObjects": held} if is_bag else own
            else:
                joined.append(held)
            lifted = (each for group in joined for each in group if mark_of(each) or links_in(each))
            yield from (tree.placed_like(each, state) for each in lifted)

    room = {key: value for key, value in save.items() if key != "ObjectStates"}
    room = {key: value for key, value in room.items() if is_plain({key: value})}
    script = {} if seal_of(text_of(save, "LuaScript")) else _NO_SCRIPT
    return room | script | {"ObjectStates": list(kept(tree.listed(save, "ObjectStates")))}
