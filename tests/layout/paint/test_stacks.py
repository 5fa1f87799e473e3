"""Rows, columns and grids."""

import pytest
from pytest import approx

from tests.layout.making import Print, draw, lay_out, letters, problems, runs

RED, LIME, BLUE = (f"shape: rect, fill: {colour}" for colour in ("red", "lime", "blue"))


def near(*area):
    return approx(area, abs=0.15)


def test_a_column_closes_up_round_an_empty_field(tmp_path):
    layout = """
        draw:
          - column:
              - {text: "{{ name }}", fill: red, height: 5}
              - group: [{text: "{{ note }}"}]
                fill: lime
                height: 7
              - {text: End, fill: blue}
            inset: 2
            gap: 1
    """
    rows = [{"name": "A", "note": "Note"}, {"name": "B", "note": ""}]
    full, short = map(Print, lay_out(tmp_path, layout, rows))
    assert full.area("lime") == near(2, 8, 38, 15) and full.area("blue")[1] == approx(16, abs=0.15)
    assert short.area("lime") is None and short.area("blue")[1] == approx(8, abs=0.15)


@pytest.mark.parametrize(
    ("keys", "red", "blue"),
    [
        ("gap: 2", (0, 15, 10, 25), (12, 18, 16, 22)),
        ("justify: end, align: top", (26, 0, 36, 10), (36, 0, 40, 4)),
        ("justify: center, align: bottom, padding: 3", (13, 27, 23, 37), (23, 33, 27, 37)),
        ("justify: spread", (0, 15, 10, 25), (36, 18, 40, 22)),
        ("width: auto, height: auto, right: 1, top: 1", (25, 1, 35, 11), (35, 4, 39, 8)),
        ("width: 12, wrap: true, gap: 1, align: top", (14, 0, 24, 10), (14, 11, 18, 15)),
    ],
)
def test_rows(tmp_path, keys, red, blue):
    sheet = Print(
        draw(tmp_path, f"draw: [{{row: [{{{RED}, size: 10}}, {{{BLUE}, size: 4}}], {keys}}}]")
    )
    assert (sheet.area("red"), sheet.area("blue")) == (near(*red), near(*blue))


def test_spare_room_is_shared(tmp_path):
    children = f"{{{RED}, height: 10, bottom: 3}}, {{{LIME}}}, {{{BLUE}, grow: 2, left: 5}}"
    sheet = Print(draw(tmp_path, f"draw: [{{column: [{children}]}}]"))
    assert (sheet.area("lime"), sheet.area("blue")) == (near(0, 13, 40, 22), near(5, 22, 40, 40))


def test_a_panel_grows_with_its_text(tmp_path):
    layout = """
        parts: {box: [{column: [{text: "{{ text }}", size: 10, line-height: 1}]}]}
        draw: [{use: box, bottom: 2, height: auto, padding: 1, fill: red}]
    """
    rows = [{"name": "A", "text": "One"}, {"name": "B", "text": "One\nTwo\nThree"}]
    tops = [Print(each).area("red")[1] for each in lay_out(tmp_path, layout, rows)]
    assert tops == approx([36 - 10 * 25.4 / 72, 36 - 30 * 25.4 / 72], abs=0.15)


def test_text_in_a_row_wraps_beside_an_icon(tmp_path):
    row = f"[{{{RED}, size: 10}}, {{text: {'word ' * 8}, colour: blue}}]"
    drawing = draw(tmp_path, f"draw: [{{row: {row}, gap: 2, height: auto, top: 0}}]")
    left, _, right, _ = Print(drawing).area("blue")
    assert left >= 12 and right <= 40 and {run.size for run in runs(drawing)} == {9}
    assert len({run.y for run in runs(drawing)}) > 1


def test_texts_shrink_together_and_then_overflow_is_reported(tmp_path):
    layout = """
        draw:
          - column:
              - {text: "{{ name }}", size: 20}
              - column: [{text: "{{ text }}", size: 10}]
            top: 0
            height: 20
    """
    rows = [
        {"name": name, "text": "x\n" * lines} for name, lines in (("A", 2), ("B", 4), ("C", 12))
    ]
    roomy, tight, spilt = lay_out(tmp_path, layout, rows)
    assert {run.size for run in runs(roomy)} == {20, 10}
    title, body = sorted({run.size for run in runs(tight)}, reverse=True)
    assert 7 < body < 10 and title == approx(2 * body, abs=0.5) and not tight.problems
    assert Print(tight).area("black")[3] <= 20
    (problem,) = spilt.problems
    assert (problem.place.card, problem.severity) == ("cards/c", "warning")
    assert "overflows by" in problem.message and letters(spilt) == "C" + "x" * 12


def test_too_many_pips_are_scaled_to_fit_and_then_reported(tmp_path):
    layout = f"draw: [{{row: [{{{RED}, size: 5, repeat: cost}}], inset: 0 5}}]"
    rows = [
        {"name": name, "cost": cost} for name, cost in zip("ABCD", ("", 2, 10, 13), strict=True)
    ]
    none, two, ten, thirteen = lay_out(tmp_path, layout, rows)
    assert none.items == () and Print(two).area("red") == near(5, 17.5, 15, 22.5)
    assert Print(ten).area("red") == near(5, 18.5, 35, 21.5) and not ten.problems
    assert "overflows by 2.5 mm" in str(thirteen.problems[0])


def test_a_grid_keeps_the_cell_of_a_blank(tmp_path):
    cells = f"{{{RED}}}, {{text: ''}}, {{{LIME}, if: false}}, {{{BLUE}, size: 4}}"
    sheet = Print(draw(tmp_path, f"draw: [{{grid: [{cells}], columns: 2, gap: 4 2, inset: 1}}]"))
    assert (sheet.area("red"), sheet.area("blue")) == (near(1, 1, 19, 18), near(8, 28.5, 12, 32.5))


def test_a_grid_with_too_few_cells_is_reported(tmp_path):
    layout = f"draw: [{{grid: [{{{RED}, repeat: 5}}], columns: 2, rows: 2}}]"
    assert "overflows" in problems(tmp_path, layout)[0].message
