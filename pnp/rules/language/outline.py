"""The fixed facts of a game, as the table, the bots and the checker read them."""

from typing import Any

from pnp.rules.language import kinds
from pnp.rules.language.checking.whole import Checked
from pnp.rules.language.reading.syntax import key_of, name_of
from pnp.source.model import Project


def _plain_kind(kind: str) -> str:
    return "list" if kinds.item_of(kind) else kind


def outline_of(
    project: Project, checked: Checked, data: dict[str, Any], decks: list[dict[str, Any]]
) -> dict[str, Any]:
    declared = checked.declared
    variables, words = data["variables"], data["words"]
    deck_ids = {name_of(deck.id): deck.id for deck in project.decks}
    zones = [
        {
            "name": key_of(zone.name),
            "label": words.get(zone.label, zone.label),
            "each_player": zone.each_player,
            "sight": zone.sight,
            "slots": zone.slots,
            "columns": zone.columns,
            "sides": zone.sides,
            "showing": bool(zone.showing),
            "holds": [deck_ids[name] for name in zone.holds],
        }
        for zone in declared.zones.values()
        if zone.name != "box"
    ]
    values = [
        {key: each[key] for key in ("name", "label", "each", "sight", "listed")}
        | {"kind": _plain_kind(each["kind"]), "computed": False}
        | ({"name": name_of(each["name"])} if each["each"] == "card" else {})
        | ({"die": each["values"]} if each["role"] == "die" else {})
        for each in variables
        if each["role"] in ("value", "die")
    ]
    values += [
        {key: each[key] for key in ("name", "label", "each", "zone")}
        | {"kind": _plain_kind(each["kind"]), "sight": "all", "listed": True, "computed": True}
        for each in data["displays"]
    ]
    outline = {
        "game": project.id,
        "players": data["players"],
        "teams": data["teams"],
        "has_secrets": any(each["sight"] != "all" for each in (*zones, *values)),
        "has_by_hand": bool(checked.by_hand),
        "lowest_wins": data["lowest_wins"],
        "zones": zones,
        "values": values,
        "house_rules": [
            {"name": each["key"], "text": each["label"], "on": each["value"]}
            for each in variables
            if each["role"] == "house rule"
        ],
        "settings": [
            {key: each[key] for key in ("label", "values", "value", "fixed")}
            | {"name": each["key"]}
            for each in variables
            if each["role"] == "setting"
        ],
        "cards": [
            {"card": card.key, "id": card.id, "name": card.name, "copies": card.copies}
            for card in checked.cards
        ],
        "verbs": list(dict.fromkeys(option["verb"] for option in data["options"])),
    }
    if bring := declared.bring:
        outline["bring"] = {
            "name": bring.name,
            "deck": deck_ids[bring.deck],
            "zone": key_of(bring.zone),
            "decks": [{key: v for key, v in deck.items() if key != "place"} for deck in decks],
        }
    return outline
