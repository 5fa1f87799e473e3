"""Every starter layout prints every cell of any list, as typed, within its card."""

from dataclasses import replace

import pypdfium2
import pytest

from pnp.layout.engine import LayoutEngine
from pnp.starter import LAYOUTS
from tests.source.lists import load, load_folder, png, write

STATS = [f"Statistic {letter}" for letter in "ABCDEFGHIJKLMN"]
LISTS = {
    "usual": "id,name,type,cost,attack,life,text,flavour,art,artist\n"
    "F-1,Fox,Beast,2,3,1,Run.,Quick.,fox.png,Zoë\nF-2,Owl,Bird,10,,,,,lost.png,\n",
    "many columns": f"name,text,{','.join(STATS)}\nFox,Run.,{','.join(map(str, range(14)))}\n",
    "long text": f"name,type,power,text,art\n{'Long name ' * 6},Beast,1,{'Run away. ' * 80},x\n",
    "one column": "Fox\nThe Eiffel Tower\n7\n",
    "prompts": f"prompt\n{'Why is it so? ' * 20}\n",
    "suits": "colour,number\nred,7\nblue,7\nwhite,0\n",
    "pictures": "image\nfox.png\n",
    "flash cards": f"front,back\nChat,Cat\nChien,{'A dog. ' * 20}\n",
}


def printed_text(pdf_file):
    with pypdfium2.PdfDocument(pdf_file) as pdf:
        return "".join("".join(page.get_textpage().get_text_range() for page in pdf).split())


@pytest.mark.parametrize("kind", LISTS)
def test_any_list_fits(tmp_path, kind):
    write(tmp_path, "fox.png", png())
    project = load(tmp_path, LISTS[kind])
    assert list(project.faces())
    for low_ink in (False, True):
        designer = LayoutEngine(project, low_ink)
        for deck, card in project.faces():
            for layout in (
                [card.layout] if card.is_back else [f"starter/{name}" for name in LAYOUTS]
            ):
                drawing = designer.lay_out(deck, replace(card, layout=layout))
                assert drawing.problems == ()
                assert drawing.items


@pytest.mark.parametrize(
    "settings",
    [
        "size: mini",
        "size: tarot",
        "size: square",
        "orientation: landscape",
        "kind: board",
        "kind: tokens, outline: hexagon",
    ],
)
def test_any_size_fits(tmp_path, settings):
    files = {"pnp.yaml": f"decks: {{a: {{cards: a.csv, {settings}}}}}", "fox.png": png()}
    project = load_folder(tmp_path, files | {"a.csv": "name,cost,life,text\nFox,1,2,Run.\n"})
    designer = LayoutEngine(project)
    assert [each for face in project.faces() for each in designer.lay_out(*face).problems] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_cell_is_printed_as_typed(tmp_path, run_pnp, layout):
    row = {
        "id": "X-007",
        "name": "*Fox*",
        "type": "<b>Beast</b>",
        "cost": "1/2",
        "speed": "1.10",
        "text": r"**Run** {coin} {{ 7*7 }} [red]a[/] \n",
        "effect": "NO",
        "flavour": "_Quick_",
        "artist": "{% raw %}",
    }
    listed = write(tmp_path, "a.csv", f"{','.join(row)}\n{','.join(row.values())}\n")
    assert run_pnp("init", tmp_path / "a", "--from", listed, "--layout", layout).exit_code == 0
    game = listed if layout == LAYOUTS[0] else tmp_path / "a"
    assert run_pnp("build", game, "-o", tmp_path / "out").exit_code == 0
    text = printed_text(tmp_path / "out/print/a-a4.pdf")
    assert [cell for cell in row.values() if "".join(cell.split()) not in text] == []
