"""The data that tts/language/table.lua is built with."""

from typing import Any

from PIL import ImageColor

from pnp.rules.language.model import WrittenRules
from pnp.source.seats import SEAT_COLOURS
from pnp.table.areas import scene_pieces
from pnp.table.objects import ink_of
from pnp.table.plan import TablePlan, every_copy
from pnp.table.planning import plan_table
from pnp.table.written.plan import die_sides
from pnp.table.written.styles import Style, game_decks, styles_of
from pnp.table.written.survey import survey_of


def written_layout(rules: WrittenRules) -> dict[str, Any]:
    project, outline = rules.project, rules.outline
    plan, decks = plan_table(project, rules), game_decks(rules)
    styles = styles_of(rules)
    words = rules.lua_data()["words"]
    leads = {verb: each.most_common(1)[0][0] for verb, each in survey_of(rules).leads.items()}
    piles = (zone for zone in outline["zones"] if zone["sight"] == "nobody")
    return {
        "title": project.title,
        "zones": {name: _zone(name, style, plan) for name, style in styles.items()},
        "source": next((zone["name"] for zone in piles if not zone["each_player"]), ""),
        "leads": {verb: {"zone": zone, "is_own": own} for verb, (zone, own) in leads.items()},
        "verbs": {verb: words[verb] for verb in outline["verbs"] if verb in words},
        "names": {card.key: card.name for deck in decks for card in deck.cards},
        "is_card": {deck.id: deck.kind == "cards" for deck in project.decks},
        "colours": {seat.colour: _colours(seat.colour) for seat in plan.seats},
        "dice": dice_of(rules, plan),
        "aside": _aside(rules, plan),
    }


def _zone(name: str, style: Style, plan: TablePlan) -> dict[str, Any]:
    area = plan.area(name) or plan.area(name, 1)
    return {
        "decoy": style.deck.cards[0].key if style.deck and style.deck.cards else "",
        "cell": [round(side, 3) for side in area.slot_size] if area else [0, 0],
        "is_on_board": bool(area and area.on),
        "is_hand": style.is_hand,
        "is_fanned": style.is_fanned,
        "is_grouped": style.is_grouped,
        "is_pile": style.is_pile and not (style.deck and style.deck.kind != "cards"),
    }


def _colours(colour: str) -> dict[str, str]:
    red, green, blue = ImageColor.getrgb(SEAT_COLOURS[colour])[:3]
    is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 150
    ink = "#1b1f2a" if is_light else "#ffffff"
    return {"plate": SEAT_COLOURS[colour], "ink": ink, "text": ink_of(colour)}


def dice_of(rules: WrittenRules, plan: TablePlan) -> dict[str, dict[str, Any]]:
    """By the name of each of the rules' dice, the one in the plan that shows it."""
    spare, found = list(plan.dice), {}
    for value in rules.outline["values"]:
        sides = die_sides(value)
        if value["listed"] and (die := next((d for d in spare if d.sides == sides), None)):
            spare.remove(die)
            found[value["name"]] = {"role": die.role, "x": die.spot.x, "z": die.spot.z}
    return found


def _aside(rules: WrittenRules, plan: TablePlan) -> list[dict[str, Any]]:
    """Cards that the rules never move, such as a player aid, stay in view during a game."""
    used = {deck.id for deck in game_decks(rules)}
    decks = {deck.id: deck for deck in (*rules.project.decks, *plan.props)}
    piles = [pile for pile in plan.piles if pile.deck not in used and not pile.locked]
    piles = [pile for pile in piles if decks[pile.deck].kind == "cards"]
    pieces = scene_pieces(piles, decks)
    for number, pile in enumerate(piles, 1):
        deck = decks[pile.deck]
        if len(ids := pile.cards or every_copy(deck)) > 1:
            place = {"x": pile.spot.x, "z": pile.spot.z, "turn": pile.spot.turn, "size": pile.scale}
            keys = [f"{deck.id}/{each}" for each in ids]
            pieces.append(
                {"id": f"aside pile {number}", "name": deck.name, "keys": keys, "open": True}
                | place
            )
    return pieces
