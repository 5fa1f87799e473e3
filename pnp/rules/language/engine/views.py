"""A state as the table and the players read it: views, the open choice, and the log."""

from typing import Any

from pnp.rules.language import kinds
from pnp.rules.language.engine import state as at
from pnp.rules.language.engine.memory import Sight, open_zones, owners, remember, sees
from pnp.rules.language.engine.state import State, call, resume
from pnp.rules.language.engine.turns import alone
from pnp.rules.language.engine.values import capital
from pnp.rules.language.engine.words import as_json, in_words, sentence, translated

_MOST_LISTED = 13


def displays(s: State, viewer: int) -> dict[str, Any]:
    s, game, values = s[:], s[at.GAME], {}
    s[at.DETAIL] = True
    for each in game.data["displays"]:
        if each["each"]:
            slots = each["zone"] and game.zones[game.zone_at[each["zone"]]].slots
            found = [call(s, each["routine"], one) for one in slots or s[at.EVERYONE]]
            values[each["name"]] = as_json(s, found, kinds.list_of(each["kind"]), viewer)
        else:
            values[each["name"]] = as_json(s, call(s, each["routine"]), each["kind"], viewer)
    return values


def _zones(s: State, viewer: int) -> dict[str, list[dict[str, Any]]]:
    sight = Sight(s, viewer)
    zones: dict[str, list[dict[str, Any]]] = {}
    marks = [v for v in s[at.GAME].data["variables"] if v["each"] == "card"]
    for zone in open_zones(s):
        zones[zone.key] = entries = []
        for card in sight.order(zone):
            code, row = sight.codes[card], s[at.ROWS][card]
            entry = {"id": row[at.ID - 1], "card": row[at.KEY - 1], "n": code}
            entries.append(entry := entry if code > 0 else {"pool": -code})
            if s[card + at.SHOWN]:
                entry["shown"] = True
            if s[card + at.SIDE]:
                entry["side"] = s[card + at.SIDE]
            for mark in marks:
                if (value := s[card + mark["at"]]) != mark["start"]:
                    entry[mark["name"].replace("-", "_")] = as_json(s, value, mark["kind"], viewer)
    return zones


def view(state: State, viewer: int) -> dict[str, Any]:
    viewer = viewer if viewer in state[at.EVERYONE] else 0
    s = alone(state, viewer) if state[at.TOGETHER] else state
    seen: dict[str, Any] = {
        "player": viewer,
        "players": len(s[at.EVERYONE]),
        "mover": state[at.MOVER],
        "out": [player for player in s[at.EVERYONE] if player not in s[at.PLAYERS]],
        "options": [],
        "settings": {},
        "names": s[at.SETUP].names,
        "zones": _zones(s, viewer),
        "values": displays(s, viewer),
    }
    for v in s[at.GAME].data["variables"]:
        if v["role"] == "house rule":
            seen["options"] += [v["key"]] if s[v["at"]] else []
        elif v["role"] == "setting":
            seen["settings"][v["key"]] = s[v["at"]]
        elif v["each"] != "card":
            values = [
                as_json(s, s[v["at"] + owner], v["kind"], viewer) if sees(v, owner, viewer) else "?"
                for owner in owners(s, v)
            ]
            seen["values"][v["name"]] = values if v["each"] else values[0]
    if not s[at.TOGETHER]:
        return seen | {"memory": remember(s, viewer)}
    before, moves = s[at.TOGETHER][0][:], [move for _, move in s[at.TOGETHER][1]]
    for card in s[at.SETUP].cards:
        before[card + at.KNOWN] |= s[card + at.KNOWN] & 1 << viewer
    return seen | {
        "together": before[at.ACTORS],
        "memory": remember(before, viewer) | {"moves": moves},
    }


def _detail(state: State) -> dict[str, Any]:
    """The open choice worked out again, with a note of every option."""
    s = state[:]
    detail: dict[str, Any] = {"options": []}
    s[at.DETAIL] = detail
    resume(s, s[at.FRAME])
    return detail


def _label(s: State, option: Any, values: list[Any], reader: int, before: State | None) -> str:
    parts = zip(values, option["parts"], strict=True)
    said = ", ".join(in_words(s, value, part["kind"], reader, before) for value, part in parts)
    return f"{translated(s, option['verb'])} {said}".strip()


def choice(s: State) -> dict[str, Any] | None:
    mover, game = s[at.MOVER], s[at.GAME]
    if not mover:
        return None
    detail, sight, options = _detail(s), Sight(s, mover), []
    for number, move, reason, label, values in detail["options"]:
        option, parts = game.data["options"][number - 1], []
        for value, described in zip(values, option["parts"], strict=True):
            part = {**described, "label": in_words(s, value, described["kind"], mover)}
            if part["kind"] == kinds.CARD:
                row, zone = s[at.ROWS][value], game.zones[s[value + at.WHERE]]
                index = sight.order(zone).index(value) + 1 if value else 0
                part |= {"id": row[at.ID - 1], "card": row[at.KEY - 1]}
                part |= {"zone": zone.key, "index": index}
            elif part["kind"] == kinds.ZONE:
                part["zone"] = game.zones[value].key
            else:
                part["value"] = value
            parts.append(part)
        words = sentence(s, label, mover) if label else _label(s, option, values, mover, None)
        made = {"move": move, "verb": option["verb"], "label": capital(s, words), "parts": parts}
        options.append(made | ({"reason": sentence(s, reason, mover)} if reason else {}))
    verbs = list(dict.fromkeys(translated(s, o["verb"]) for o in options if "reason" not in o))
    listed = f"{', '.join(verbs[:-1])} {translated(s, 'or')} {verbs[-1]}" if verbs[1:] else verbs[0]
    asking, telling = detail["asking"], detail["telling"]
    hand = {"by_hand": translated(s, s[at.BY_HAND])} if s[at.BY_HAND] else {}
    return {
        "player": mover,
        "line": detail["line"],
        "prompt": sentence(s, asking, mover)
        if asking
        else hand.get("by_hand", f"{capital(s, listed)}."),
        "waiting": sentence(s, telling, 0)
        if telling
        else f"Player {mover} {translated(s, 'is to move.')}",
        "options": options,
        **hand,
    }


def offers(s: State) -> list[tuple[str, str, list[tuple[int, str] | None]]]:
    """The legal options of `choice`, without the words, which are slow to make. Each is its move,
    its verb and its parts: a card with its zone's key, or None for anything else."""
    game, found = s[at.GAME], []
    for number, move, reason, _, values in _detail(s)["options"] if s[at.MOVER] else ():
        if not reason:
            option = game.data["options"][number - 1]
            parts = [
                (value, game.zones[s[value + at.WHERE]].key) if part["kind"] == kinds.CARD else None
                for value, part in zip(values, option["parts"], strict=True)
            ]
            found.append((move, option["verb"], parts))
    return found


def refusal(s: State, move: str) -> str:
    open_choice = choice(s)
    if not open_choice:
        return "the game is over" if s[at.ENDING] else "that player has finished this step"
    options = open_choice["options"]
    for option in options:
        if option["move"] == move:
            return str(option["reason"])
    words = move[:200].split(" ")
    for count in range(len(words), -1, -1):  # the longest start that some option shares
        start = "".join(word + " " for word in words[:count])
        if rests := [o["move"][len(start) :] for o in options if o["move"].startswith(start)]:
            break
    others = list(dict.fromkeys(rest.split(" ")[0] for rest in rests))
    listed = ", ".join(others[:_MOST_LISTED]) + ", ..." * (len(others) > _MOST_LISTED)
    place = f"after `{start.strip()}` comes" if start else "a move starts with"
    return (
        f"Player {s[at.MOVER]} has no such move: {place} one of {listed}. {open_choice['prompt']}"
    )


def said(s: State, viewer: int, before: State | None = None) -> list[str]:
    return [
        sentence(s, line, viewer, before) for reader, line in s[at.LOG] if reader in (0, viewer)
    ]


def log(before: State, move: str, after: State, viewer: int) -> list[str]:
    mover, lines = before[at.MOVER], said(after, viewer, before)
    found = [each for each in _detail(before)["options"] if each[1] == move and not each[2]]
    option = before[at.GAME].data["options"][found[0][0] - 1] if found else {}
    if viewer != mover and (before[at.TOGETHER] or option.get("secret")):
        return [f"Player {mover} {translated(before, 'has chosen.')}", *lines]
    if option.get("says"):
        return lines
    words = _label(after, option, found[0][4], viewer, before) if found else move
    return [f"Player {mover}: {words}.", *lines]


def reveals(before: State, after: State) -> bool:
    known = (after[card + at.KNOWN] & ~before[card + at.KNOWN] for card in after[at.SETUP].cards)
    return before[at.USED] != after[at.USED] or any(known)
