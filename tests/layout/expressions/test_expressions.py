"""What expressions mean, and what they may not do."""

import pytest

from pnp.layout.expressions.cells import Cell
from pnp.layout.expressions.templates import ExpressionError, Template
from tests.layout.making import draw, lay_out, letters, problems

CELLS = {
    "cost": "3",
    "code": "007",
    "blank": "",
    "no": "FALSE",
    "zero": "0",
    "x": "X",
    "half": "2,5",
}
DATA = {name: Cell(cell) for name, cell in CELLS.items()} | {"table": {"Fire": 1, "3": "three"}}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            "{{ code }} {{ code + 1 }} {{ cost + code }} {{ blank + 2 }} {{ -cost }}",
            "007 8 10 2 -3",
        ),
        (
            "{{ cost * 2 }} {{ cost / 2 }} {{ half * 2 }} {{ 0.1 + 0.2 }} {{ 6 / 2 ~ '' }}",
            "6 1.5 5 0.3 3",
        ),
        ("{{ '★' * cost }}{{ x + '!' }}{{ cost ~ code }}", "★★★X!3007"),
        (
            "{{ cost == 3 }} {{ cost == '3' }} {{ code > cost }} {{ x == 3 }}",
            "true true true false",
        ),
        ("{{ 1 if blank else 0 }}{{ 1 if no else 0 }}{{ 1 if zero else 0 }}{{ 9 if no }}", "001"),
        ("{{ blank | default('-') }}{{ absent | default('?') }}{{ zero | default(5) }}", "-?0"),
        (
            "{{ table['fire'] }} {{ table[cost] }} {{ table[3] }} {{ 'abcd'[cost] }}",
            "1 three three d",
        ),
        (
            "{{ x | number }} {{ cost is odd }} {{ [cost, code] | sum }} {{ max(cost, 2) }}",
            "0 true 10 3",
        ),
        (
            "{{ '%02d' % cost }} {{ '%.2f' | format(half) }} {{ half | round }}",
            "03 2.50 3",
        ),
        (
            "{% for n in range(cost) %}{{ loop.index }}{{ loop.cycle('a', 'b') }}{% endfor %}",
            "1a2b3a",
        ),
        ("{{ 'a, b,' | split | map('upper') | join('+') }} {{ 'a b'.split()[1] }}", "A+B b"),
        ("{{ 'Épée à Zoë' | slug }} {{ x | icon }}{{ blank | icon }}", "epee-a-zoe {X}"),
        (
            "{{ 'red' | darken(0.5) }} {{ 'red' | mix('blue') }} {{ 'red' | alpha('50%') }}",
            "#800000 #800080 #ff000080",
        ),
        ("{{ 'navy' | contrast }} {{ 'gold' | contrast }} {{ sin(30) }}", "white black 0.5"),
    ],
)
def test_meaning(source, text):
    assert Template(source).render(DATA) == text


DOUBLINGS = 60


@pytest.mark.parametrize(
    "source",
    [
        "{{ cost.__class__.__mro__ }}",
        "{{ range.__globals__ }}",
        "{{ range['__globals__'] }}",
        "{{ '{0.__class__}'.format(cost) }}",
        "{{ cost | attr('__class__') }}",
        "{{ [cost] | map(attribute='__class__') | list }}",
        "{{ self._TemplateReference__context }}",
        "{{ table.clear() }}",
        "{{ lipsum() }}",
        "{{ [1, 2] | random }}",
        "{% include 'pnp.yaml' %}",
        "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ 'x' * 10 ** 10 }}",
        "{{ [[0] * 9999] * 9999 }}",
        "{{ range(10 ** 12) }}",
        "{{ 'x'.ljust(10 ** 10) }}",
        "{{ 'x'.zfill(10 ** 10) }}",
        "{{ 'x' | center(10 ** 10) }}",
        "{{ 'x' | center(width=10 ** 10) }}",
        "{{ ['x'] | map('center', 10 ** 10) | list }}",
        "{{ '%9999999999d' % 1 }}",
        "{{ '%*d' | format(10 ** 10, 1) }}",
        "{{ (1).to_bytes(10 ** 10, 'big') }}",
        "{{ 1 | round(-10 ** 10) }}",
        "{{ [1] | batch(10 ** 10, 0) | list }}",
        "{{ ('x' * 90000) | replace('', 'y' * 90000) }}",
        "{{ ('x' * 90000).replace('x', 'y' * 90000) }}",
        "{{ ('x' * 90000).join('y' * 90000) }}",
        "{{ range(40000) | join('y' * 90000) }}",
        "{{ ('\n' * 90000) | indent(1000, blank=true) }}",
        "{% for a in range(9999) %}{% for b in 'x' * 9999 %}{% endfor %}{% endfor %}",
        "{% set a = 'x' %}" + "{% set a = a ~ a %}" * DOUBLINGS,
        "{% set a = 'x' %}" + "{% set a = [a, a] %}" * DOUBLINGS,
        "{% set a = 'x' %}" + "{% set a %}{{ a }}{{ a }}{% endset %}" * DOUBLINGS,
        "{% set a = 9 %}" + "{% set a = a * a %}" * DOUBLINGS,
        "{{ " + "(" * 2000 + "1" + ")" * 2000 + " }}",
        "{{ 1" + " + 1" * 5000 + " }}",
    ],
    ids=lambda source: source[:40],
)
def test_code_and_runaway_work_are_refused(source):
    with pytest.raises(ExpressionError) as refusal:
        Template(source).render(DATA)
    assert not isinstance(refusal.value.__context__, MemoryError)


def test_an_error_knows_its_line():
    with pytest.raises(ExpressionError, match="did you mean `cost`") as error:
        Template("one\n{{ cost }}\n{{ cots }}").render(DATA)
    assert error.value.line == 3


def test_columns_with_spaces_and_accents(tmp_path):
    row = {"name": "A", "Rules text": "r", "Coût (or)": "4", "Сила": "5", "deck": "d"}
    names = [
        "rules_text",
        'card["Rules text"]',
        "card.rules_text",
        "cout_or",
        "coût_or",
        "сила",
        'card["deck"]',
    ]
    text = "".join(f"{{{{ {name} }}}}" for name in names)
    assert letters(draw(tmp_path, f"draw: [{{text: '{text}'}}]", [row])) == "rrr445d"


def test_facts_of_the_card_deck_and_game(tmp_path):
    text = "{{ card.id }} {{ card.number }}/{{ deck.count }}/{{ deck.total }} {{ card.width }} "
    text += "{{ game.title }} {{ values.rate * 2 }} {{ low_ink }}"
    rows = [{"name": "A", "copies": 2}, {"name": "B", "copies": 3}]
    assert (
        letters(lay_out(tmp_path, f"draw: [{{text: '{text}'}}]", rows)[1]) == "b2/2/540Test6false"
    )


def test_a_cell_is_never_a_template(tmp_path):
    layout = """
        vars: {again: "{{ name }}"}
        draw: [{text: "{{ again | plain }}", if: name, repeat: "[name]"}]
    """
    assert letters(draw(tmp_path, layout, [{"name": "{{ 7*7 }}"}])) == "{{7*7}}"


def test_variables_build_on_each_other_and_on_the_column_they_hide(tmp_path):
    layout = """
        vars: {twice: "{{ cost * 2 }}", cost: "{{ cost + 1 }}", pip: ★, unused: "{{ 1 / 0 }}"}
        draw: [{text: "{{ twice }} {{ cost }} {{ (pip * 2) | length }}",
                vars: {cost: "{{ cost * 10 }}"}}]
    """
    assert letters(draw(tmp_path, layout, [{"name": "A", "cost": 2}])) == "6302"


def test_repeats_and_conditions(tmp_path):
    layout = """
        draw:
          - {text: "{{ tag }}{{ loop.index }}", repeat: tags | split, as: tag, if: not loop.first}
          - {text: "{{ item }}", repeat: [p, q]}
          - {text: Rare, if: rare}
          - {text: Free, if: "{{ cost == 0 }}"}
          - {text: Never, if: no}
    """
    row = {"name": "A", "tags": "a, b, c", "rare": "No", "cost": 0}
    assert letters(draw(tmp_path, layout, [row])) == "b2c3pqFree"


def test_parts_take_parameters_and_can_be_chosen_by_the_card(tmp_path):
    layout = """
        parts:
          fire: {with: {n: , mark: "{{ n }}!"}, draw: [{text: "F{{ mark }}"}]}
          water: [{use: fire, with: {n: 0, mark: "{{ name }}"}}]
        draw: [{use: "{{ type }}", with: {n: "{{ cost + 1 }}"}}]
    """
    rows = [{"name": "A", "type": "fire", "cost": 1}, {"name": "B", "type": "water", "cost": 1}]
    assert [letters(each) for each in lay_out(tmp_path, layout, rows)] == ["F2!", "FB"]


def test_variables_in_a_circle_are_reported(tmp_path):
    layout = "vars: {a: '{{ b }}', b: '{{ a }}'}\ndraw: [{text: '{{ a }}'}]"
    assert "is made from itself" in problems(tmp_path, layout)[0].message
