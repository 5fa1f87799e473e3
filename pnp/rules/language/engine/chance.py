"""Shuffles, picks and rolls: from the record where it lists them, and else from its seed."""

from typing import Any

from pnp.errors import suggestion
from pnp.rules.interface import BadRecord
from pnp.rules.language import kinds
from pnp.rules.language.engine.cards import arrive, confuse, put
from pnp.rules.language.engine.state import (
    ALL,
    GAME,
    ID,
    KNOWN,
    MARKS,
    RANDOM,
    RECORD,
    ROWS,
    SHOWN,
    TOGETHER,
    USED,
    WHERE,
    WRITTEN,
    State,
    fault,
)
from pnp.rules.language.engine.values import walk

MODULUS = 2_147_483_647  # times 16807, it is still exact in Lua


class OutOfChance(BadRecord):
    pass


def seeded(seed: int) -> int:
    """The generator's first state. The fifth power sets neighbouring seeds far apart."""
    return pow((seed % (MODULUS - 1) + 1_013_904_223) % (MODULUS - 1) + 1, 5, MODULUS)


def whole(value: Any) -> Any:
    """A record's value, with 1.0 as 1: some programs write every number so."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _use(s: State, key: str, line: int) -> int:
    """How often this key was drawn on before."""
    if s[TOGETHER]:
        raise fault(s, line, "nothing is left to chance in a step made at once; do this before it")
    used: int = s[USED].get(key, 0)
    s[USED] = {**s[USED], key: used + 1}
    return used


def _at_random(s: State, items: list[Any], count: int) -> list[Any]:
    items, state = items[:], s[RANDOM]
    for at in range(count):
        state = state * 16807 % MODULUS
        other = at + state % (len(items) - at)
        items[at], items[other] = items[other], items[at]
    s[RANDOM] = state
    return items[:count]


def _spelt(s: State, items: list[Any], kind: str) -> list[Any]:
    if kind == kinds.CARD:
        rows = s[ROWS]
        return [rows[card][ID - 1] for card in items]
    return [s[GAME].zones[zone].key for zone in items] if kind == kinds.ZONE else items


def _listed(given: Any, items: list[Any], spelt: list[Any], count: int, key: str) -> list[Any]:
    if given != {} and not isinstance(given, list | tuple):
        raise BadRecord(f"`{key}` must be a list of {count}, such as `{spelt[0] if spelt else ''}`")
    by_name = dict(zip(spelt, items, strict=True))
    if len(given) == count and {*map(type, given)} == {str}:  # the usual case, quickly
        found = [by_name.pop(name, None) for name in given]
        if None not in found and len(by_name) + count == len(items):
            return found
    left: dict[Any, list[Any]] = {}
    for name, each in zip(spelt, items, strict=True):
        left.setdefault(name, []).append(each)
    chosen = []
    for name in map(whole, given):
        if type(name) not in (str, int) or name not in left:
            known = list(map(str, left))
            hint = suggestion(name, known) if isinstance(name, str) else ""
            if len(known) <= 10:
                hint = f"; write one of {', '.join(known)}, with no quotes around a number"
            raise BadRecord(
                f"`{key}` holds `{str(name)[:60]}`, which this game does not have (for an edited "
                f"copy of the game, pass --project){hint}"
            )
        if not left[name]:
            times = "once" if spelt.count(name) == 1 else f"{spelt.count(name)} times"
            raise BadRecord(f"`{key}` holds `{name}` more than {times}")
        chosen.append(left[name].pop(0))
    if len(chosen) != count:
        absent = next((name for name in left if left[name]), None)
        fix = f"; `{absent}` is missing" if count == len(items) else ""
        raise BadRecord(f"`{key}` must hold {count} ids, not {len(chosen)}{fix}")
    return chosen


def _drawn(
    s: State, items: list[Any], count: int, key: str, kind: str, line: int, owner: int = 0
) -> list[Any]:
    """A count of -1 draws one, which the record writes without a list."""
    is_first, is_single, count = not _use(s, f"{key} {owner}", line), count < 0, abs(count)
    walk(s, items, line)
    given = s[RECORD].get(key) if is_first else None
    if owner and given is not None:
        if not isinstance(given, list | tuple):
            raise BadRecord(f"`{key}` must hold a list of cards for each player")
        given = (given[owner - 1] or None) if owner <= len(given) else None
    chosen = _at_random(s, items, count) if s[RANDOM] else items[:count]
    if given is not None:
        chosen = _listed([given] if is_single else given, items, _spelt(s, items, kind), count, key)
    elif not s[RANDOM] and len(items) > 1 and count:
        lacking = f"has no `{key}`" if is_first else f"cannot list a second `{key}`"
        raise OutOfChance(f"the record {lacking}; add it, or a `seed` to draw it from")
    written = s[WRITTEN]
    if written is not False:
        spelt = _spelt(s, chosen, kind)
        if not is_first:
            written["seed"] = True
        elif owner:
            lists = written.setdefault(key, [])
            lists += [[] for _ in range(owner - len(lists))]
            lists[owner - 1] = spelt
        else:
            written[key] = spelt[0] if is_single else spelt
    return chosen


def shuffle(s: State, at: int, key: str, line: int) -> None:
    zone = s[GAME].zones[at]
    if not zone.key or zone.slots:
        raise fault(s, line, "only one zone or one slot can be shuffled")
    cards = s[at][::-1]
    cards = _drawn(s, cards, len(cards), key or zone.name, kinds.CARD, line, zone.owner)[::-1]
    put(s, zone, cards)
    marks = s[GAME].data["card_blank"][MARKS - WHERE :]
    for card in cards:
        s[card + MARKS : card + MARKS + len(marks)] = marks
        arrive(s, card, zone)
    hidden = [card for card in cards if not s[card + SHOWN]]
    if zone.sight != ALL and len(hidden) > 1:
        confuse(s, hidden, ALL & ~zone.sight)


def _pick(s: State, items: list[Any], count: int, key: str, kind: str, line: int) -> list[Any]:
    if abs(count) > len(items):
        raise fault(s, line, f"this picks {abs(count)} out of {len(items)}")
    chosen = _drawn(s, items, count, key, kind, line)
    if kind == kinds.CARD:
        sights = {card: s[GAME].zones[s[card + WHERE]].sight for card in items if card}
        hidden = [card for card, sight in sights.items() if sight != ALL and not s[card + SHOWN]]
        if len(hidden) > 1:
            confuse(s, hidden, ALL)
            for card in hidden:
                s[card + KNOWN] = sights[card]
    return chosen


def pick(s: State, items: list[Any], count: int, key: str, kind: str, line: int) -> list[Any]:
    return _pick(s, items, max(0, count), key, kind, line)


def pick_one(s: State, items: list[Any], key: str, kind: str, line: int) -> Any:
    return _pick(s, items, -1, key, kind, line)[0]


def roll(s: State, faces: list[Any], key: str, line: int) -> Any:
    used, listed = _use(s, key, line), s[RECORD].get(key) or ()
    s[RANDOM] = state = s[RANDOM] * 16807 % MODULUS
    if used < len(listed):
        return listed[used]
    if not state:
        raise OutOfChance(f"the record has run out of {key}; list more, or add a `seed`")
    if s[WRITTEN] is not False:
        s[WRITTEN]["seed"] = True
    return faces[state % len(faces)]
