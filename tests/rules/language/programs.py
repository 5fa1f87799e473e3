"""Random rules files that pass the checker."""

from random import Random

CARDS = """name,suit,value,text,copies
ant,red,1,Gain 1 coin.,2
bee,red,2,"You may gain 2 coins. If it is sunny, act.",1
cat,blue,3,"When anyone strikes, gain 1 coin.",2
dog,blue,-4,Prices rise by 2.,1
émù,green,0,Act. Sing.,2
"""

HEAD = """players 2 to 3
teams 2
house rule odd "Odd."
zone deck holds cards
zone pile seen by all
zone hand each player, {sight}
zone row seen by all, 2 by 2 slots, with sides
zone front each player, 2 slots, {sight}, showing value > 2
number pot
number coins each player
number bid each player, {sight}
number harm each card
card favourite each player
numbers notes
text word
flag sunny
die d, faces [0, 1, 5]
define price(card) = card.value + card.harm
phrase "Gain <n> coin(s).": my coins += n
phrase "You may <e: effect>":
    choose "yes", or "no": do e
phrase "it is sunny" = sunny
phrase "If <c: condition>, <e: effect>":
    if c: do e
phrase "When anyone strikes, <e: effect>" in row, after strike: do e
phrase "Prices rise by <n>." in row, changes price: value += n
by hand "Sing."
"""

# By kind, ways to write it. A kind in braces is filled in, and {me} is there only for a player.
EXPRESSIONS = {
    "number": (
        "0", "1", "2", "-3", "pot", "d", "{player}.coins", "{player}.bid", "{card}.value",
        "price({card})", "({number} + {number})", "({number} - {number})", "({number} * {number})",
        "({number} / 2)", "mod({number}, -3)", "count({cards})", "sum({cards}, value + {number})",
        "max({numbers})", "min({number}, {number})", "if({flag}, {number}, {number})",
        "{numbers}[{number}]", "position({cards}, {card})", "{zone}.row", "number({text})",
        "{player}.team",
    ),
    "flag": (
        "sunny", "odd", "true", "({number} < {number})", "({card} is {card})", "(not {flag})",
        "({flag} and {flag})", "({flag} or {flag})", "({cards} is empty)", "({cards} has {card})",
        "any({cards}, value > {number})", "({text} is {text})", "if({flag}, {flag}, {flag})",
        "({text} has {text})", "{card}.shown", "{player}.out",
    ),
    "text": (
        "word", '"é"', '"12"', '""', "{card}.suit", "capital({text})", "lower({text})",
        '"<pot> card(s), <top(pile)>, <players>"', "({text} + {text})", 'join({numbers}, "-", "+")',
    ),
    "card": (
        "top(deck)", "top(pile)", "first({cards})", "last({cards})", "best({cards}, value)",
        "worst({cards}, harm)", "{player}.favourite",
    ),
    "cards": (
        "cards(pile)", "cards(row)", "top(deck, 2)", "cards({zone})", "{player}.cards",
        "({cards} where {flag} or value > 1)", "({cards} - {card})", "sorted({cards}, 0 - value)",
        "distinct({cards} + {cards})", "reversed({cards})", "first({cards}, {number})",
    ),
    "numbers": (
        "notes", "coins", "[1, {number}]", "(1 to min({number}, 3))", "list({cards}, value)",
        "({numbers} - {number})",
    ),
    "player": ("{me}", "player(1)", "player(2)", "next({player})", "previous({player})"),
    "zone": (
        "pile", "deck", "row[1]", "row[4]", "{player}.hand", "{player}.front[2]",
        "first(neighbours(row[2]))",
    ),
}  # fmt: skip
STEPS = (
    "pot = mod({number}, 50)", "{player}.coins += mod({number}, 9)",
    "{player}.bid = mod({number}, 5)",
    "sunny = {flag}", "word = if({flag}, {card}.suit, word)", "notes = first({numbers}, 4)",
    "{player}.favourite = {card}", "each c in {cards}: c.harm += 1", "move {cards} to {zone}",
    "move first({cards}, 1) under {zone}", "draw 1 from deck to {player}.hand, refilling from pile",
    "each c in first({cards}, 1): swap c with first({cards} + c)", "show {cards}",
    "show {card} to {player}", "shuffle {zone}", "roll d", 'say "<pot> and <top(deck)>"',
    'tell {player} "<hand[1]>"', "if {flag} and pot > 40: {player} wins",
    "pick 1 lot from {cards} + cards(deck) + cards(pile)", "pick pot from 1 to 3",
)  # fmt: skip
OWN_STEPS = (
    "my coins += 1", "my bid = mod({number}, 4)", "move first(my hand, 1) to my front[1]",
    'say "<me> thinks."',
)  # fmt: skip
BLOCKS = (
    "if {flag}:", "repeat 2 times:", "each player:", "as {player}:", "each player from {player}:",
    "repeat mod({number}, 3) times:",
)  # fmt: skip


class Writer:
    def __init__(self, seed):
        self.chance = Random(seed)
        self.count = 0

    def fill(self, template, names, depth=3):
        writer = self

        class Parts(dict):
            def __missing__(self, kind):
                if kind == "me":
                    return "me" if "me" in names else "player(2)"
                own = [name for name, its in names.items() if its == kind]
                if own and writer.chance.random() < 0.4:
                    return writer.chance.choice(own)
                ways = [way for way in EXPRESSIONS[kind] if depth > 0 or "{" not in way]
                return writer.fill(writer.chance.choice(ways), names, depth - 1)

        return template.format_map(Parts())

    def name(self):
        self.count += 1
        return f"x{self.count}"

    def block(self, names, depth, in_loop=False, own=False):
        """`own` keeps to what a player may do in a step made at once."""
        names, lines = dict(names), []
        for _ in range(self.chance.randint(1, 4)):
            lines += self.step(names, depth, in_loop, own)
        return ["    " + line for line in lines]

    def step(self, names, depth, in_loop, own):
        roll, choice = self.chance.random(), self.chance.choice
        if roll < 0.25 and depth and "me" in names:
            return self.choose(names, depth, in_loop, own)
        if own:
            return [self.fill(choice(OWN_STEPS), names)]
        if roll < 0.45 and depth:
            head = self.fill(choice(BLOCKS), names)
            inner = names | ({"me": ""} if head.startswith(("each", "as")) else {})
            loops = in_loop or head.startswith(("each", "repeat"))
            rest = ["else:", *self.block(names, depth - 1, in_loop)] if head[:2] == "if" else []
            return [head, *self.block(inner, depth - 1, loops), *rest]
        if roll < 0.5 and depth:
            name = self.name()
            body = self.block(names | {name: "card"}, depth - 1, True)
            return [self.fill(f"each {name} in first({{cards}}, 2):", names), *body]
        if roll < 0.53 and depth and "top" in names:
            return ["each player at once:", *self.block(names | {"me": ""}, 1, own=True)]
        if roll < 0.65:
            name, kind = self.name(), choice(list(EXPRESSIONS))
            line = self.fill(f"let {name} = {{{kind}}}", names)
            names[name] = kind
            return [line]
        extra = ["if {flag}: stop"] * in_loop * 3 + ["if {flag}: done"] * ("top" not in names)
        if "me" in names and "top" in names:
            extra += ["strike {card}", "each c in first({cards}, 1): do c.text"] * 3
            extra += ["if count(players) > 1 and {flag}: drop out"]
        return [self.fill(choice([*STEPS, *extra]), names)]

    def choose(self, names, depth, in_loop, own):
        lines = [
            "choose one, "
            + self.chance.choice(['or "pass"', "if possible", 'secretly, or "x"'])
            + ":"
        ]
        for verb in self.chance.sample(["go", "take", "go"], self.chance.randint(1, 3)):
            name = self.name()
            kind, source = self.chance.choice(
                [
                    ("card", "my hand"),
                    ("number", "1 to 2"),
                    ("zone", "slots(row)"),
                    ("player", "players"),
                ]
                + [("card", "{cards}"), ("number", "{numbers}")] * (not own)
            )
            inner = names | {name: kind}
            lines.append(self.fill(f'    "{verb}" {name} from {source}:', names))
            if not own and self.chance.random() < 0.6:
                lines += [self.fill("        if {flag}:", inner)] * (self.chance.random() < 0.3)
                indent = " " * (12 if lines[-1].lstrip().startswith("if") else 8)
                lines.append(self.fill(indent + 'require {flag} else "Not <pot + 1>."', inner))
            lines += ["    " + line for line in self.block(inner, depth - 1, in_loop, own)]
        return lines


def program(seed, has_secrets=True):
    writer = Writer(seed)
    player = {"me": ""}
    lines = [
        *("to strike <victim>:", *writer.block(player | {"victim": "card"}, 2)),
        *('phrase "Act.":', *writer.block(player | {"this": "card"}, 1)),
        "shuffle deck" if has_secrets else "",
        "deal 2 from deck to each hand",
        "repeat 3 times:",
        "    each player:",
        *("    " + line for _ in range(2) for line in writer.block(player | {"top": ""}, 3, True)),
        "as 1: if false: do top(deck).text",
        writer.fill("result last = {text}", {}),
        writer.fill("highest {number}, then lowest my coins wins", player),
    ]
    text = HEAD.format(sight="seen by its owner" if has_secrets else "seen by all") + "\n".join(
        lines
    )
    return (
        text
        if has_secrets
        else text.replace("holds cards", "holds cards, seen by all").replace("secretly, ", "")
    )
