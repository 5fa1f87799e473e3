"""Each ruling, in both engines."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from pnp.errors import PnpError
from pnp.rules.interface import BadRecord, IllegalMove
from pnp.rules.lua_rules import LuaRules, rules_script
from tests.games.gang_fight.games import PLACING, copy_of_source, model, record_with, rules_of
from tests.rules.language.harness import Both, Lua, play_both

RECORDS = Path(__file__).with_name("records.jsonl")
# With the default dice, player 2 is faster and each player has six tokens.
OPENED = [*PLACING, "speed 1", "speed 2", "fight 1"]
QUIET_ROUND = [move for column in "123" for move in (f"fight {column}", "pass", "pass")]
KILLER = {"attack": 9}


@cache
def lua():
    return LuaRules(rules_script(model()))


@pytest.fixture(params=[model, lua])
def after(request):
    engine = request.param()

    def answer(moves, **set_up):
        state = engine.start(record_with(**set_up))
        for move in moves:
            state = engine.apply(state, move)
        return engine.player(state), engine.legal(state), engine.result(state)

    return answer


def falls(after, spending, **set_up):
    """Who falls in column 1, told by who must fill a gap."""
    moves, fallen = [*OPENED, *spending], set()
    while (answer := after(moves, **set_up))[1][0].startswith("advance"):
        fallen.add(answer[0])
        moves.append("advance 1")
    assert answer[1] == ["fight 2", "fight 3"]
    return fallen


@pytest.mark.parametrize("engine", ["model", "lua"])
def test_the_known_records_give_their_answers(run_pnp, engine):
    expected = [json.loads(line)["expect"] for line in RECORDS.read_text("utf-8").splitlines()]
    output = run_pnp("replay", RECORDS, "--json", "--engine", engine).stdout
    assert [json.loads(line) for line in output.splitlines()] == expected


def test_a_fighter_falls_to_an_attack_equal_to_its_defence(after):
    assert falls(after, ["attack", "pass", "pass"]) == set()
    assert falls(after, ["attack", "pass", "attack", "pass", "pass"]) == {1}


def test_a_player_who_passed_may_answer_a_later_spend(after):
    assert falls(after, ["pass", "attack", "defend", "attack", "pass", "pass"]) == set()


@pytest.mark.parametrize(
    ("edge", "fallen"),
    [
        ({"when": "faster", "attack": 2}, {1}),
        ({"when": "slower", "attack": 2}, set()),
        ({"when": "big", "attack": 2, "defence": -2}, {1, 2}),
        ({"when": "wild", "attack": 2}, set()),  # its own trait, not its foe's
    ],
)
def test_edges(after, edge, fallen):
    fighters = {"a1": {"traits": ["big"]}, "b1": {"traits": ["wild"], "edges": [edge]}}
    assert falls(after, ["pass", "pass"], **fighters) == fallen


@pytest.mark.parametrize(
    ("effect", "fallen"),
    [("attack", {1, 2}), ("expose", {1, 2}), ("defence", set()), ("weaken", set()), ("drain", {2})],
)
def test_effects(after, effect, fallen):
    fighters = {"a1": {"attack": 6}, "b1": {"power": {"cost": 1, "effect": effect, "amount": 2}}}
    assert falls(after, ["power", "pass", "pass"], **fighters) == fallen


def test_drain_stops_at_no_tokens(after):
    drainer = {"power": {"cost": 1, "effect": "drain", "amount": 9}}
    assert after([*OPENED, "power"], b1=drainer)[1] == ["pass"]


@pytest.mark.parametrize(
    ("on", "bearer", "is_twisted"),
    [
        ("foe", "a1", True),
        ("foe", "a2", False),
        ("ally", "b3", True),
        ("ally", "b1", False),  # not another fighter
        ("ally", "b4", False),  # not in the front rank
        ("ally", "a1", False),
    ],
)
def test_a_twist_replaces_the_amount_even_with_zero(after, on, bearer, is_twisted):
    twist = {"trait": "big", "on": on, "amount": 0}
    fighters = {"b1": {"power": {"cost": 1, "effect": "attack", "amount": 2, "twist": twist}}}
    fighters[bearer] = fighters.get(bearer, {}) | {"traits": ["big"]}
    assert falls(after, ["power", "pass", "pass"], **fighters) == (set() if is_twisted else {1})


@pytest.mark.parametrize("coin", [1, 2])
def test_a_tie_goes_to_the_coin_and_then_to_the_slower_player(after, coin):
    first = [*PLACING, "speed 3", "speed 3"]
    assert after(first, dice=[3] * 8, tiebreak=coin)[0] == coin
    second = [*first, *QUIET_ROUND, "speed 3", "speed 3"]
    assert after(second, dice=[3] * 8, tiebreak=coin)[0] == 3 - coin


def test_the_slower_player_picks_the_second_fight_but_the_faster_spends_first(after):
    moves = [*OPENED[:-1], *QUIET_ROUND]
    movers = [after(moves[:made])[0] for made in range(len(OPENED) - 1, len(moves))]
    assert movers == [2, 2, 1, 1, 2, 1, 2, 2, 1]


def test_fatigue_rises_in_quiet_rounds_and_lasts_until_a_bloody_one_ends(after):
    dice, choices = [1, 1, 2, 2] * 4, ["speed 1", "speed 2"]
    tired = [*PLACING, *choices, *QUIET_ROUND, *choices, *QUIET_ROUND, *choices]
    for column in "123":
        tired += [f"fight {column}", "pass", "pass", f"advance {column}", f"advance {column}"]
    rested = [*tired, *choices, "fight 1", "pass", "pass"]
    assert after(rested, dice=dice)[1] == ["fight 2", "fight 3"]


def test_the_faster_player_fills_first_from_a_near_column(after):
    moves = [*OPENED, "pass", "pass"]
    assert after(moves, a1=KILLER, b1=KILLER)[:2] == (2, ["advance 1", "advance 2"])


@pytest.mark.parametrize(("size", "losses"), [(10, 5), (11, 6), (12, 6)])
def test_a_gang_is_beaten_by_losing_half(after, size, losses):
    moves, set_up = list(PLACING), {"dice": [1, 1, 2, 2] * 2, "size": size}
    set_up |= {f"a{number}": KILLER for number in (1, 2, 3)}
    while not (answer := after(moves, **set_up))[2]:
        moves.append("pass" if "pass" in answer[1] else answer[1][-1])
    assert (answer[2]["winner"], len(answer[2]["lost"][1])) == (1, losses)


def test_the_last_hero_ends_the_game_unless_another_waits(after):
    moves, heroes = [*OPENED, "pass", "pass"], {"a1": KILLER, "b1": {"hero": True}}
    assert after(moves, **heroes)[2] is None
    assert after(moves, **heroes, b12={"hero": False})[2] == {"lost": [[], ["b1"]], "winner": 1}


def test_when_both_are_beaten_fewer_losses_win(after):
    heroes = {f"{side}1": KILLER | {"hero": True} for side in "ab"}
    heroes |= {f"{side}12": {"hero": False} for side in "ab"}
    assert after([*OPENED, "pass", "pass"], **heroes)[2]["winner"] == 0
    moves = [*OPENED[:-1], "fight 2", "pass", "pass", "advance 2", "fight 1", "pass", "pass"]
    assert after(moves, **heroes, b2=KILLER)[2]["winner"] == 2


def test_long_step(after):
    answer = after([*OPENED, "pass", "pass"], a1=KILLER, options=["long-step"])
    assert answer[1] == ["advance 1", "advance 2", "advance 3"]


def test_first_strike(after):
    options = ["first-strike"]
    assert falls(after, ["pass", "pass"], a1=KILLER, b1=KILLER, options=options) == {1}
    assert falls(after, ["pass", "pass"], a1=KILLER, options=options) == {2}


@pytest.mark.parametrize(("options", "tokens"), [([], 1), (["war-chest"], 4)])
def test_war_chest(after, options, tokens):
    moves = [*OPENED[:-1], *QUIET_ROUND, "speed 1", "speed 1", "fight 1"]
    spent = 0
    while "attack" in after(moves, dice=[1, 6, 2, 6, 1, 1, 1, 1], options=options)[1]:
        moves, spent = [*moves, "attack", "pass"], spent + 1
    assert spent == tokens


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["place a7"], "no such move"),
        (["place b1"], "no such move"),
        (["place a1", "place a1"], "no such move"),
        (["pass"], "starts with one of place"),
        ([*PLACING, "speed 2"], "no such move"),
        ([*OPENED[:-1], "fight 4"], "no such move"),
        ([*OPENED, "pass", "pass", "advance 1", "fight 1"], "no such move"),
        ([*OPENED, "pass", "power"], "has no power"),
        ([*OPENED, "power", "pass", "power"], "only once a fight"),
        ([*OPENED, "attack", "pass", "power"], "costs 6, and you have only 5"),
        ([*OPENED, "power", "pass", "defend"], "no tokens left"),
        ([*OPENED, "attack 1"], "starts with one of attack, defend"),
        ([*OPENED, "pass", "pass", "advance 3"], "same column or a neighbouring"),
        ([*OPENED, "pass", "pass", "advance 1", *QUIET_ROUND[3:]], "run out of dice"),
    ],
)
def test_a_refusal_names_its_rule(after, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(moves, b1=KILLER | {"power": {"cost": 6, "effect": "attack", "amount": 1}})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dice": [1, 2, 3, 7]}, "values from 1 to 6"),
        ({"tiebreak": True}, "`tiebreak` holds `True`.*one of 1, 2"),
        ({"size": 9}, "at least 10 fighters"),
        ({"options": ["war-chess"]}, "did you mean `war-chest`"),
        ({"a2": {"id": "a1"}}, "several cards have the id `a1`"),
        ({"b12": {"hero": False}}, "player 2 needs a hero"),
        ({"a2": {"hero": 0}}, "true or false"),
        ({"a2": {"attack": "3"}}, "card `a2`: `attack` must be a whole number"),
        ({"a2": {"edge": []}}, "did you mean `edges`"),
        ({"a2": {"edges": [{"when": "big", "defense": 1}]}}, "did you mean `defence`"),
        ({"a2": {"power": {"cost": 1, "effect": "fly", "amount": 1}}}, "`effect` must be one of"),
    ],
)
def test_a_bad_set_up_is_refused(change, reason):
    with pytest.raises(BadRecord, match=reason):
        model().start(record_with(**change))


def test_the_engines_agree_on_views_choices_and_the_log():
    play_both(model(), 1, every=3, options=list(model().house_rules))


def test_players_who_only_stall_never_run_out_of_dice():
    rules = model()
    walls = {f"{side}{n}": {"attack": 0, "defence": 20} for side in "ab" for n in range(1, 13)}
    record = rules.new_record(Random(2)) | {"gangs": record_with(**walls)["gangs"]}
    state = rules.start(record)
    while legal := rules.legal(state):
        state = rules.apply(state, "defend" if "defend" in legal else legal[0])
    assert 4 * rules.get(state, "round") > len(record["dice"])


def test_a_new_effect_is_three_lines_of_a_copys_rules_file(tmp_path):
    deed = 'attack += n\n    else if effect is "loot": my tokens += n\n'
    words = 'if effect is "loot": give "Take <n> token(s)."\n    give "+<n> <effect>."'
    copy = copy_of_source(
        tmp_path,
        ("fighters.csv", "1,expose 2,foe big: 4", "1,loot 3,"),
        ("game.rules", '"drain"], required', '"drain", "loot"], required'),
        ("game.rules", "attack += n\n", deed),
        ("game.rules", 'give "+<n> <effect>."', words),
    )
    rules = rules_of(copy)
    card = rules.project.deck("fighters").cards[0]
    assert card.values["fighter"]["power"]["text"] == "Take 3 tokens."
    record = record_with(b1={"power": rules.pool[0].fighter["power"]})
    game = Both(rules, record, Lua(rules)).play(*OPENED, "power")
    assert game.view(0)["values"]["tokens"] == [6, 8]


@pytest.mark.parametrize(("old", "new"), [("most_losses", "limit"), ("attack_of", "punch")])
def test_a_name_that_the_plug_in_needs_is_asked_for(tmp_path, old, new):
    file = copy_of_source(tmp_path) / "game.rules"
    file.write_text(file.read_text("utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(PnpError, match=f"game.rules: .* needs `{old}`"):
        rules_of(file.parent)
