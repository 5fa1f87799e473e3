"""Each limit that the docs state: what is at the limit works, and one more is refused."""

import io
import json
import re

import pytest
from PIL import Image

from pnp.errors import PnpError
from pnp.layout import art_files, limits
from pnp.render import artwork
from tests.layout.making import Print, draw, lay_out
from tests.layout.reference import PAGE

RED = {"shape": "rectangle", "fill": "red"}


def layout_of(*elements, **keys):
    return {"layouts/card.yaml": json.dumps({"draw": elements, **keys})}


def nested(kind, **keys):
    def files(depth):
        element = RED | {"size": 40}
        for _ in range(depth):
            element = {kind: [element], **keys}
        return layout_of(element)

    return files


def nested_parts(depth):
    parts = {f"p{n}": [{"use": f"p{n + 1}"}] for n in range(1, depth)} | {f"p{depth}": [RED]}
    return layout_of({"use": "p1"}, parts=parts)


def chain(count):
    names = ["card", *(f"base{n}" for n in range(1, count))]
    texts = [*(f"extends: {name}" for name in names[1:]), json.dumps({"draw": [RED]})]
    return {f"layouts/{name}.yaml": text for name, text in zip(names, texts, strict=True)}


def changes(count):
    base = {"layouts/base.yaml": json.dumps({"draw": [{"name": "a", "shape": "rectangle"}]})}
    return base | layout_of(*[{"name": "a", "fill": "red"}] * count, extends="base")


def drawn(count):
    rounds = [min(5000, count - done) for done in range(1, count, 5000)]
    return layout_of(*({"shape": "rect", "repeat": n, "if": "no"} for n in rounds), RED)


def tiles(count):
    element = {"art": "a.png", "fit": "tile", "tile-size": 2, "bleed": False}
    element |= {"x": 20, "y": 20, "width": 2 * count, "height": 2}
    return layout_of(element) | {"a.png": Image.new("RGB", (2, 2), "red")}


def value(letters):
    return layout_of(RED | {"if": f"'x' * {letters}"})


def segments(count):
    path = {"path": "M0 0" + " L0 0" * 999, "repeat": count // 1000, "fill": "none"}
    rest = [{"path": "M0 0" * (count % 1000)}] if count % 1000 else []
    # An element that is the same in every round is drawn once, but counted each time.
    return layout_of({"group": [path | {"repeat": 1}], "repeat": count // 1000}, *rest, RED)


def pixels(count):
    image = Image.new("P", (12_000, -(-count // 12_000)))
    data = io.BytesIO()
    image.save(data, "PNG", bits=1, compress_level=1)
    return layout_of({"art": "a.png"}) | {"a.png": data.getvalue()}


def svg(body):
    text = f'<svg viewBox="0 0 1 1">{body}</svg>'
    return layout_of({"art": "a.svg"}) | {"a.svg": text.encode()}


SQUARE = '<rect width="1" height="1" fill="red"/>'


def svg_bytes(count):
    return svg(SQUARE + " " * (count - len(svg(SQUARE)["a.svg"])))


def svg_depth(depth):
    return svg('<g opacity=".9999">' * (depth - 2) + SQUARE + "</g>" * (depth - 2))


def svg_copies(count):
    """The root, the square, a group of 999, and uses that each count with their copy."""
    uses, rest = divmod(count - 1001, 1000)
    return svg(SQUARE + f'<g id="a">{"<g/>" * 998}</g>' + '<use href="#a"/>' * uses + "<g/>" * rest)


# By the words of its row in the docs: the limit, its files, and what is said past it.
EDGES = [
    ("elements written", limits.MAX_WRITTEN, lambda n: layout_of(*[RED] * n), "5,000 elements"),
    ("elements drawn", limits.MAX_ELEMENTS, drawn, "20,000 elements"),
    ("rounds", limits.MAX_REPEAT, lambda n: layout_of(RED | {"repeat": n}), "5,000 times"),
    ("tiles", limits.MAX_REPEAT, tiles, "5,000 tiles"),
    ("groups, rows", limits.MAX_DEPTH, nested("group", opacity=0.9999), "30 deep"),
    ("groups, rows", limits.MAX_DEPTH, nested("row"), "30 deep"),
    ("groups, rows", limits.MAX_DEPTH, nested("column"), "30 deep"),
    ("groups, rows", limits.MAX_DEPTH, nested("grid"), "30 deep"),
    ("groups, rows", limits.MAX_DEPTH, nested_parts, "30 deep"),
    ("layouts in a chain", limits.MAX_CHAIN + 1, chain, "build on one another"),
    ("changes by name", limits.MAX_CHANGES, changes, "500 changes"),
    ("letters or entries", limits.MAX_VALUE_SIZE, value, "100,000 letters"),
    ("lines and curves", limits.MAX_SEGMENTS, segments, "1,000,000 lines"),
    ("pixels in a picture", limits.MAX_ART_PIXELS, pixels, "120 million pixels"),
    ("bytes in an SVG", limits.MAX_SVG_BYTES, svg_bytes, "30 MB"),
    ("elements in an SVG", limits.MAX_SVG_ELEMENTS, svg_copies, "200,000"),
    ("depth of an SVG", limits.MAX_SVG_DEPTH, svg_depth, "100 deep"),
]
TOO_SLOW_TO_DRAW = (pixels, segments)


def stated(words):
    (row,) = re.findall(rf"^\| {words}[^|]*\| ([\d,]+)", PAGE.partition("## Limits")[2], re.M)
    return int(row.replace(",", ""))


@pytest.mark.parametrize(("words", "limit", "files", "said"), EDGES, ids=[e[0] for e in EDGES])
def test_at_the_limit_and_past_it(tmp_path, words, limit, files, said):
    assert stated(words) == limit
    drawing = draw(tmp_path, "", files=files(limit))
    assert drawing.items if files in TOO_SLOW_TO_DRAW else Print(drawing).shows("red", 21, 20, 40)
    (refused,) = lay_out(tmp_path, "", files=files(limit + 1))
    assert [(said in each.message, each.severity) for each in refused.problems] == [(True, "error")]


def test_the_size_of_a_picture_file(tmp_path, monkeypatch):
    assert stated("bytes in a picture") == limits.MAX_ART_BYTES
    Image.new("RGB", (9, 9)).save(file := tmp_path / "a.png")
    monkeypatch.setattr(art_files, "MAX_ART_BYTES", file.stat().st_size)
    assert art_files.load_art(file).artwork.width == 9
    monkeypatch.setattr(art_files, "MAX_ART_BYTES", file.stat().st_size - 1)
    with pytest.raises(PnpError, match="export it smaller"):
        art_files.load_art(file)


def test_steps(tmp_path):
    assert stated("steps") == limits.MAX_STEPS

    def files(steps):
        return layout_of(RED | {"repeat": steps // 30_000, "if": "('x' * 10000 ~ item) | length"})

    assert Print(draw(tmp_path, "", files=files(limits.MAX_STEPS // 2))).shows("red", 20, 20)
    (refused,) = lay_out(tmp_path, "", files=files(limits.MAX_STEPS * 4))
    assert "too many steps" in refused.problems[0].message


def test_the_time_to_draw_an_svg(tmp_path, monkeypatch):
    assert stated("seconds") == artwork.MAX_SECONDS
    monkeypatch.setattr(artwork, "MAX_SECONDS", 0.5)
    slow = '<filter id="f"><feMorphology operator="dilate" radius="1"/></filter>'
    drawing = draw(tmp_path, "", files=svg(f'{slow}<g filter="url(#f)">{SQUARE}</g>'))
    with pytest.raises(PnpError, match=r"a\.svg: drawing this picture took more than 0.5 seconds"):
        Print(drawing)
