"""Each size is matched to a print service's product."""

import pytest
from PIL import Image

from pnp.printing.products import PRODUCTS
from tests.projects import write_project


def uploaded(project, rows, run, service, deck):
    write_project(project, rows[1:2], f"{{cards: cards.csv, layout: face, {deck}}}")
    (project / "layouts/face.yaml").write_text("background: red\ndraw: []", encoding="utf-8")
    result = run("--format", service)
    return result, Image.open(result.file / "main/elm.png")


@pytest.mark.parametrize(
    ("deck", "product", "pixels"),
    [
        ("size: square", "Euro Square Deck", (900, 900)),
        ("size: 70x120mm", "Tarot Deck", (900, 1500)),
        ("size: 56x87mm", "US Game Deck", (750, 1125)),
        ("size: 87x52mm", "Mint Tin Deck", (750, 1125)),
        ("size: 3.75x3.25in, outline: hexagon", "Hex Deck", (1200, 1050)),
        ("kind: tokens", "Large Circle Chit", (375, 375)),
    ],
)
def test_an_image_fills_its_products_template(deck, product, pixels, project, rows, run):
    result, image = uploaded(project, rows, run, "game-crafter", deck)
    assert product in result.stderr and "warning" not in result.stderr
    assert product in (result.file / "quantities.csv").read_text("utf-8-sig")
    assert (image.size, [colour for _, colour in image.getcolors()]) == (pixels, [(255, 0, 0)])


@pytest.mark.parametrize(
    ("service", "deck", "fix"),
    [
        ("game-crafter", "size: euro", "Bridge Deck (57.15 x 88.9 mm), for which write `size: 57"),
        ("game-crafter", "size: mini-american", "Mini Deck"),
        ("game-crafter", "kind: standees", "see whether the service makes"),
        ("makeplayingcards", "size: mini-euro", "Mini Size"),
    ],
)
def test_a_size_with_no_product_is_warned_of(service, deck, fix, project, rows, run):
    result, _ = uploaded(project, rows, run, service, deck)
    (warning,) = (line for line in result.stderr.splitlines() if "no product" in line)
    assert warning.startswith("warning") and "pnp.yaml, line" in warning and fix in warning


def test_every_template_is_its_cut_and_a_likely_bleed():
    for product in (each for products in PRODUCTS.values() for each in products):
        for cut, upload in zip(product.size, product.upload, strict=True):
            assert 2.9 < (upload * 25.4 / 300 - cut) / 2 < 5.8, product
