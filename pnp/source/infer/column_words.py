"""What designers call their columns, in English and some other languages."""

import re
from functools import cache, lru_cache

from pnp.source.cells import word_set
from pnp.source.identity import words_of

# Within a meaning, the surer words come first. An underscore joins the words of a phrase.
_WORDS = {
    "name": """name title cardname nom titre nombre titulo nome titolo titel kartenname naam namn
        navn nimi nazwa tytul nazev jmeno nev isim adi nume название имя наименование назва όνομα
        τίτλος שם الاسم 名前 名称 カード名 卡名 名稱 名字 卡牌名称 タイトル 标题 이름 카드명
        bezeichnung heading header label card carte karte carta kaart karta kort карта word term
        front""",
    "id": "id cardid uid uuid slug identifier identifiant kennung",
    "quantity": """quantity qty copies count duplication duplicates quantities qnty qnt quant
        numcopies numcards cardcount multiples multiplicity howmany how_many repeat repeats
        repetitions dupes pcs quantite qte exemplaires anzahl anz menge stuckzahl kopien exemplare
        cantidad cant copias ejemplares quantita qta copie quantidade qtd qtde aantal antal antall
        kpl lukumaara maara ilosc kopie pocet darab darabszam mennyiseg adet miktar cantitate
        количество кол_во колво копий копии кількість ποσότητα 枚数 数量 张数 張數 數量 個数 수량
        매수 장수 כמות الكمية""",
    # A quantity only if the column holds small whole numbers.
    "amount": """amount amt in_deck per_deck frequency freq occurrences instances nb nbr stuck
        stk liczba number_of_cards no_of_cards num_cards num_of_cards nr_of_cards of_cards
        total_cards nombre_de_cartes nb_cartes numero_de_cartas number_in_deck num_in_deck
        number_to_print print_run to_print""",
    # As often a serial or the card's value.
    "number": "number num n x copy cards times print prints numero nummer no nr",
    "layout": "layout",
    "back": """back cardback backs backside verso dos ruckseite rueckseite reverso dorso retro
        achterkant reverse рубашка 裏面 卡背""",
    "image": """image art artwork picture illustration img pic photo portrait graphic bild imagen
        immagine imagem afbeelding ilustracion obraz obrazek grafika картинка изображение 画像
        イラスト 图片 圖片 이미지 icon icone icono gameicon""",
    "colour": "colour color couleur farbe colore cor kleur farg kolor barva цвет 色 颜色 색상",
    "cost": """cost price mana cout prix kosten preis coste costo precio prezzo custo koszt cena
        kostnad стоимость цена コスト 费用 費用 비용""",
    "type": """type cardtype kind category class faction suit subtype supertype typ kategorie tipo
        categorie categoria clase classe soort typeline tribe element school race rarity rarete
        тип класс 種類 タイプ 类型 類型 종류 유형""",
    "text": """text rules rule effect effects ability abilities description desc body rulestext
        texte effet regle regles beschreibung effekt regeltext fahigkeit texto descripcion efecto
        habilidad testo descrizione effetto descricao efeito tekst beschrijving omschrijving opis
        efekt popis beskrivning beskrivelse текст описание эффект 効果 テキスト 説明 效果 描述 说明
        효과 설명 κείμενο περιγραφή action actions instructions prompt question definition content
        answer""",
    "flavour": """flavour flavor quote lore snark fluff citation ambiance zitat cita citazione
        story フレーバー""",
    "notes": """notes note comment comments todo to_do remarks remark memo changelog feedback
        status notizen notiz kommentar kommentare bemerkung bemerkungen anmerkung anmerkungen
        commentaire commentaires remarque remarques notas comentario comentarios opmerkingen uwagi
        заметки примечание примечания комментарий 備考 メモ 备注 비고""",
    # Headers that only show that a row is a header.
    "other": """attack atk defense defence def health hp life power strength toughness value points
        vp score level rank speed damage range move armor armour year date set deck tags traits
        keywords subtitle artist code attaque valeur force vie angriff verteidigung wert punkte
        starke leben ataque defensa valor puntos fuerza vida attacco difesa
        атака сила 攻撃力 攻击""",
}
_QUANTITY_FILLERS = word_set(
    """card cards of in the deck per to print printed total number no num nr de des d
    cartes cartas carte karten der im en di game box set copies needed kart karet kaarten kort карт
    карточек"""
)
_NAME_FILLERS = word_set("card de la du del della der carte carta karte of the")
_NOT_THE_CARD = word_set(
    "file image art icon set deck artist author designer player font back layout"
)
CARD_LIST_WORDS = word_set(
    """cards card deck decks cardlist cartes karten cartas carte kaarten karty карты
    カード"""
)
ASIDE_WORDS = word_set(
    """notes note readme instructions about info summary stats statistics analysis
    settings config lookup lookups legend changelog log ideas todo old backup copy
    archive scratch balance rules cover help defines cut removed unused notizen"""
)


@cache
def _meanings() -> dict[str, tuple[str, int]]:
    meanings: dict[str, tuple[str, int]] = {}
    for meaning, words in _WORDS.items():
        for rank, word in enumerate(words.split()):
            key = word.replace("_", " ") if word.isascii() else " ".join(words_of(word))
            meanings.setdefault(key, (meaning, rank))
    return meanings


def header_words(header: str) -> list[str]:
    return words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))


@lru_cache(maxsize=4096)
def exact_meaning(header: str) -> tuple[str, int] | None:
    """What a header that is wholly a known word or phrase means, and its rank in that meaning."""
    if len(header) > 40:
        return None
    words = header_words(re.sub(r"\s*\([^()]*\)$", "", header) or header)
    if header == "#":
        return "number", 0
    if header.startswith("#") and words and _QUANTITY_FILLERS.issuperset(words):
        return ("quantity" if "copies" in words else "amount"), 0
    if header.endswith("#"):
        return "serial", 0
    known = _meanings()
    if found := known.get(" ".join(words)) or known.get("".join(words)):
        return found
    for wanted, fillers in (("quantity", _QUANTITY_FILLERS), (None, _NAME_FILLERS)):
        core = [word for word in words if word not in fillers or word == "copies"]
        found = known.get(core[0]) if len(core) == 1 else None
        if found and (wanted in (None, found[0]) or found[0] == "amount"):
            return ("serial", 0) if found[0] == "number" else found
    return None


def meaning(header: str) -> tuple[str, int] | None:
    """As `exact_meaning`, but a known word may also be part of a longer header; that ranks last."""
    if found := exact_meaning(header):
        return found
    words = header_words(header[:80])
    # `Status` is the designer's own, but `Status effect` belongs to the game.
    kinds = [_meanings().get(word, ("", 0))[0] for word in words if word != "status"]
    for kind in ("notes", "flavour", "back", "colour", "image"):
        if kind in kinds and (kind != "back" or len(words) == 2):
            return kind, 1000
    if kinds and kinds[-1] == "name" and words[-1] in ("name", "title"):
        return ("name", 1000) if _NOT_THE_CARD.isdisjoint(words) else None
    for kind in (*kinds[-1:], *kinds[:1]):
        if kind in ("text", "type", "cost"):
            return kind, 1000
    return None


def kind_of(header: str) -> str:
    found = meaning(header)
    return found[0] if found else ""
