"""Each ruling, in both engines."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from pnp.games.gang_fight.records import most_rounds, read_gang
from pnp.lua.sandbox import from_lua
from pnp.rules.interface import BadRecord, IllegalMove
from pnp.rules.lua_rules import LuaRules
from tests.games.gang_fight.games import PLACING, lua_of, model, random_game, record_with, script_of

RECORDS = Path(__file__).with_name("records.jsonl")
# With the default dice, player 2 is faster and each player has six tokens.
OPENED = [*PLACING, "speed 1", "speed 2", "fight 1"]
QUIET_ROUND = [move for column in "123" for move in (f"fight {column}", "pass", "pass")]
KILLER = {"attack": 9}


@cache
def lua():
    return LuaRules(script_of(model()))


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
        (["place a7"], "holds no such fighter"),
        (["place b1"], "holds no such fighter"),
        (["place a1", "place a1"], "holds no such fighter"),
        (["pass"], "must place a fighter"),
        ([*PLACING, "speed 2"], "dice show 1 and 6"),
        ([*OPENED[:-1], "fight 4"], "columns are 1, 2 and 3"),
        ([*OPENED, "pass", "pass", "advance 1", "fight 1"], "already fought"),
        ([*OPENED, "pass", "power"], "has no power"),
        ([*OPENED, "power", "pass", "power"], "only once a fight"),
        ([*OPENED, "attack", "pass", "power"], "costs 6 and player 2 has only 5"),
        ([*OPENED, "power", "pass", "defend"], "no tokens left"),
        ([*OPENED, "attack 1"], "must attack, defend"),
        ([*OPENED, "pass", "pass", "advance 3"], "same column or a neighbouring"),
        ([*OPENED, "pass", "pass", "advance 1", *QUIET_ROUND[3:]], "run out of dice: round 2"),
    ],
)
def test_a_refusal_names_its_rule(after, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(moves, b1=KILLER | {"power": {"cost": 6, "effect": "attack", "amount": 1}})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dice": [1, 2, 3, 7]}, "numbers from 1 to 6"),
        ({"tiebreak": True}, "`tiebreak` must be 1 or 2"),
        ({"size": 9}, "10 to 200 fighters"),
        ({"options": ["war-chess"]}, "did you mean `war-chest`"),
        ({"a2": {"id": "a1"}}, "2 fighters have the id `a1`"),
        ({"b12": {"hero": False}}, "player 2: a gang needs a hero"),
        ({"a2": {"hero": 0}}, "true or false"),
        ({"a2": {"attack": "3"}}, "fighter 2: `attack` must be a whole number"),
        ({"a2": {"edge": []}}, "did you mean `edges`"),
        ({"a2": {"edges": [{"when": "big", "defense": 1}]}}, "did you mean `defence`"),
        ({"a2": {"power": {"cost": 1, "effect": "fly", "amount": 1}}}, "`effect` must be one of"),
    ],
)
def test_a_bad_set_up_is_refused(change, reason):
    with pytest.raises(BadRecord, match=reason):
        model().start(record_with(**change))


def test_the_engines_agree_on_views_and_on_every_refusal():
    rules, sandbox, chance = model(), lua_of(model()), Random(1)
    twin = sandbox.globals.PNP.rules
    tries = ["attack", "power", "pass", "fight 1", "fight 0", "advance 3", "speed 6", "place ", ""]
    for line in RECORDS.read_text("utf-8").splitlines()[:12]:
        record = rules.new_record(chance) | {"gangs": json.loads(line)["gangs"]}
        record["options"] = sorted(name for name in rules.house_rules if chance.random() < 0.5)
        position = twin.start(sandbox.to_lua(record))
        for state, move in random_game(rules, record, chance):
            viewer = chance.randrange(3)
            assert from_lua(twin.view(position, viewer)) == rules.view(state, viewer)
            for wrong in sorted(set(tries) - set(rules.legal(state))):
                with pytest.raises(IllegalMove) as refusal:
                    rules.apply(state, wrong)
                assert twin.apply(position, wrong) == (None, str(refusal.value))
            position = move and twin.apply(position, move)


def test_live_totals():
    sandbox = lua_of(model())
    twin = sandbox.globals.PNP.rules
    power = {"cost": 2, "effect": "expose", "amount": 2}
    record = record_with(b1={"power": power}, b2={"edges": [{"when": "faster", "attack": 1}]})
    state = twin.start(sandbox.to_lua(record))
    for move in OPENED[:-2]:
        state = twin.apply(state, move)
        assert twin.totals(state, 1) is None  # the fronts are still face down
    for move in [*OPENED[-2:], "power"]:
        state = twin.apply(state, move)
    assert from_lua(twin.totals(state, 1)) == [
        {"attack": 3, "defence": 3, "falls": True, "power": False},
        {"attack": 3, "defence": 5, "falls": False, "power": power | {"used": True}},
    ]
    assert twin.totals(state, 2)[2].attack == 4


def test_a_new_record_has_dice_for_players_who_only_stall():
    rules, chance = model(), Random(2)
    sandbox = lua_of(rules)
    twin = sandbox.globals.PNP.rules
    for gang in rules.gangs:
        record = rules.new_record(chance, (gang, gang)) | {"options": list(rules.house_rules)}
        state = rules.start(record)
        while legal := rules.legal(state):
            state = rules.apply(state, "defend" if "defend" in legal else legal[0])
        chosen = from_lua(
            twin.new_record(lambda most: chance.randint(1, most), sandbox.to_lua([gang, gang]))
        )
        assert chosen["names"] == record["names"]
        assert len(chosen["dice"]) == len(record["dice"]) > 4 * state.round


def test_the_longest_game_of_walls_fits_the_bound():
    walls = {f"{side}{n}": {"attack": 0, "defence": 20} for side in "ab" for n in range(1, 13)}
    record = record_with(**walls)
    bound = most_rounds([read_gang(gang, 1) for gang in record["gangs"]])
    *_, (end, _) = random_game(model(), record | {"dice": [1] * 4 * bound}, Random(3))
    assert 40 < end.round <= bound
