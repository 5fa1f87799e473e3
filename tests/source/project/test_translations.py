import pytest

from tests.source.lists import cards, copies, load, load_folder, refusal, said, write

ENGLISH = "name,qty,text\nFox,2,Run.\nOwl,1,Fly.\n"
FRENCH = [("fox", "Renard", 2, "Cours."), ("owl", "Hibou", 1, "Vole.")]


def summary(project):
    return [(card.id, card.name, card.copies, card.text) for card in cards(project)]


@pytest.mark.parametrize("pattern", ["{}_fr", "{} (FR)", "{} [French]", "{}:fr", "fr_{}", "{} fr"])
def test_columns(tmp_path, pattern):
    header = f"name,qty,text,{pattern.format('name')},{pattern.format('Text')}"
    text = f"{header}\nFox,2,Run.,Renard,Cours.\nOwl,1,Fly.,Hibou,Vole.\n"
    french = load(tmp_path, text, language="FR")
    assert summary(french) == FRENCH
    assert (french.id, french.language) == ("cards-fr", "fr")
    english = load(tmp_path, text)
    assert "Renard" not in str(cards(english)[0].values)
    assert "--language fr" in said(english)


def test_every_column_may_carry_its_language(tmp_path):
    text = "name_de,name_en\nFuchs,Fox\n"
    assert copies(load(tmp_path, text)) == [("Fox", 1)]
    assert summary(load(tmp_path, text, language="de")) == [("fox", "Fuchs", 1, "")]


@pytest.mark.parametrize(
    "text",
    [
        "id,name,text\nowl,Hibou,Vole.\nfox,Renard,Cours.\n",
        "name,name (fr),text\nOwl,Hibou,Vole.\nFox,Renard,Cours.\n",
        "name,qty,text\nRenard,9,Cours.\nHibou,9,Vole.\n",
    ],
)
def test_a_second_file(tmp_path, text):
    write(tmp_path, "cards.fr.csv", text)
    assert summary(load(tmp_path, ENGLISH, language="fr")) == FRENCH


def test_gaps_and_unknown_languages_are_reported(tmp_path):
    text = "name,name_fr\nFox,Renard\nOwl,\n"
    project = load(tmp_path, text, language="fr")
    assert copies(project) == [("Renard", 1), ("Owl", 1)]
    assert "row 3, column `name`: the cell has no `fr` translation" in said(project, "warning")
    assert "only `en` and `fr`" in refusal(load, tmp_path, text, language="de")
    write(tmp_path, "cards.de.csv", "name\nFuchs\n")
    assert "`id` column" in refusal(load, tmp_path, text, language="de")


def test_a_project_translates_its_title_values_and_rulebook(tmp_path):
    settings = """title: Woods
rulebook: rules.md
values: {words: {cost: Cost, life: Life}}
decks: {main: {cards: cards.csv}}
translations:
  fr:
    title: Les bois
    values: {words: {cost: Coût}}
    decks: {main: {name: Bêtes, cards: french/liste.csv}}
"""
    files = {"pnp.yaml": settings, "cards.csv": ENGLISH, "rules.md": "", "rules.fr.md": ""}
    files["french/liste.csv"] = "id,name,text\nfox,Renard,Cours.\nowl,Hibou,Vole.\n"
    project = load_folder(tmp_path, files, language="fr")
    assert summary(project) == FRENCH
    assert (project.title, project.decks[0].name) == ("Les bois", "Bêtes")
    assert project.values == {"words": {"cost": "Coût", "life": "Life"}}
    assert project.rulebook.name == "rules.fr.md"


def test_english_may_be_the_translation(tmp_path):
    text = "Nom,Nom (en)\nRenard,Fox\n"
    english = load(tmp_path, text, language="en")
    assert (english.id, copies(english)) == ("cards-en", [("Fox", 1)])
    assert copies(load(tmp_path, text)) == [("Renard", 1)]
    write(tmp_path, "cartes.en.csv", "id,nom\nrenard,Fox\n")
    assert copies(load(tmp_path, "nom\nRenard\n", "cartes.csv", language="en")) == [("Fox", 1)]
    assert load(tmp_path, ENGLISH, language="en").id == "cards"


def test_namesakes_do_not_share_one_of_their_translations(tmp_path):
    write(tmp_path, "cards.fr.csv", "name,text\nFox,Cours.\nOwl,Vole.\nFox,Mords.\n")
    assert "row 2, column `name`: `Fox` is translated twice" in refusal(
        load, tmp_path, ENGLISH + "Fox,1,Bite.\nElk,1,Charge.\n", language="fr"
    )
