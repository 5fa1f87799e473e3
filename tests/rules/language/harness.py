"""Small games written in a test, and both engines played side by side."""

import json
from copy import copy
from random import Random
from textwrap import dedent

from pnp.game import open_game
from pnp.lua.sandbox import LuaFailure, Sandbox, from_lua
from pnp.rules.interface import BadRecord, IllegalMove
from pnp.rules.language.faults import RulesFault
from pnp.rules.lua_rules import rules_script
from pnp.source.request import Request

CARDS = "name,suit,value,text\n" + "".join(
    f"{suit} {value},{suit},{value},\n" for suit in ("red", "blue") for value in range(1, 7)
)


def write_game(folder, rules, cards=CARDS, settings="", files=()):
    folder.mkdir(exist_ok=True)
    text = dedent(rules).lstrip("\n")
    project = f"title: Test\nid: test\nrules: game.rules\n{settings}\n"
    project += "decks:\n  cards:\n    cards: cards.csv\n"
    for name, content in {
        "game.rules": text,
        "cards.csv": dedent(cards).lstrip("\n"),
        "pnp.yaml": project,
        **dict(files),
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def open_rules(folder, **request):
    return open_game(Request(str(folder), **request)).rules


def plain(value):
    """JSON as Lua gives it back, where an empty mapping is a list."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()} or []
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


def numbers(seed):
    """The random numbers that the model draws from Random(seed)."""
    chance = Random(seed)
    return lambda most: int(chance.random() * most) + 1


class Lua:
    """Every function of the Lua rules. It raises what the model would."""

    def __init__(self, rules):
        self.sandbox = Sandbox()
        self.sandbox.run(rules_script(rules))
        self.rules = self.sandbox.globals.PNP.rules

    def raw(self, name, *arguments):
        return self.sandbox.call(self.rules[name], *map(self.sandbox.to_lua, arguments))

    def state(self, name, *arguments):
        answer = self.raw(name, *arguments)
        if isinstance(answer, tuple):
            raise (IllegalMove if name == "apply" else BadRecord)(answer[1])
        return answer

    def __getattr__(self, name):
        return lambda *arguments: from_lua(self.raw(name, *arguments))


def _outcome(action):
    try:
        return action(), None
    except (IllegalMove, BadRecord) as refusal:
        return None, f"refused: {refusal}"
    except RulesFault as fault:
        problem = fault.problems[0]
        return None, f"{problem.place.file.name}, line {problem.place.line}: {problem.message}"
    except LuaFailure as failure:
        return None, str(failure)


class Stopped(Exception):
    """Both engines refused, or found a mistake, in the same words."""


class Both:
    """A game in both engines. Every answer that it gives is the same in the two."""

    def __init__(self, rules, record=None, lua=None, **keys):
        self.rules, self.lua = rules, lua or Lua(rules)
        self.record = json.loads(json.dumps({"seed": 1, **keys} if record is None else record))
        self.moves = []
        self._step(lambda: rules.start(self.record), lambda: self.lua.state("start", self.record))

    def _step(self, in_python, in_lua):
        (state, error), (twin, twin_error) = _outcome(in_python), _outcome(in_lua)
        assert error == twin_error
        if error:
            raise Stopped(error)
        self.state, self.twin = state, twin

    def play(self, *moves):
        for move in moves:
            self._step(
                lambda move=move: self.rules.apply(self.state, move),
                lambda move=move: self.lua.state("apply", self.twin, move),
            )
            self.moves.append(move)
        return self

    def refusal(self, move):
        try:
            self.play(move)
        except Stopped as stopped:
            return str(stopped).removeprefix("refused: ")
        raise AssertionError(f"{move} is legal")

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)

        def ask(*arguments):
            answer, error = _outcome(lambda: getattr(self.rules, name)(self.state, *arguments))
            twin, twin_error = _outcome(lambda: getattr(self.lua, name)(self.twin, *arguments))
            assert (plain(answer), error) == (twin, twin_error), name
            if error:
                raise Stopped(error)
            return answer

        return ask

    def check_imagining(self, viewer, seed, exact=True):
        """An imagined state is the same in both engines. If `exact`, it gives the view back, as
        it must unless what the viewer may do depends on what they cannot know."""
        view = json.loads(json.dumps(self.view(viewer)))
        other = copy(self)
        other._step(
            lambda: self.rules.imagine(view, Random(seed)),
            lambda: self.lua.raw("imagine", view, numbers(seed)),
        )
        views = [other.view(player) for player in range(view["players"] + 1)]
        if exact:
            assert views[viewer] == view
            assert viewer != view["mover"] or other.legal() == self.legal()


def play_both(rules, seed, lua=None, most_moves=400, every=1, exact=True, **wishes):
    """A random game, with every answer compared at one move in `every`."""
    lua, chance = lua or Lua(rules), Random(seed)
    record, error = _outcome(lambda: rules.new_record(Random(seed), wishes))
    twin, twin_error = _outcome(lambda: from_lua(lua.state("new_record", numbers(seed), wishes)))
    assert (plain(record), error) == (twin, twin_error)
    if error:
        raise Stopped(error)
    game = Both(rules, record, lua)
    game.opening(1)
    while game.player() and len(game.moves) < most_moves:
        move = chance.choice(game.legal())
        if len(game.moves) % every == 0:
            viewer = chance.choice([game.player(), chance.randint(0, game.count())])
            for option in game.choice()["options"][:6]:
                if option["move"] not in game.legal():
                    assert game.refusal(option["move"])
            game.together(), game.standing(), game.merits(), game.log(move, viewer)
            game.check_imagining(viewer, seed, exact)
        game.play(move)
    game.result(), game.scores(), game.view(1)
    return game
