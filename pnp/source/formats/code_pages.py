"""Guesses the legacy encoding of a short text.

A card list may have only a handful of bytes outside ASCII, too few for the usual statistical
detectors. Each reading is priced in bits of surprise, and the cheapest wins.
"""

import re
import unicodedata
from collections import Counter
from math import inf, log2

# A language's letters outside ASCII, commonest first.
_WESTERN = (
    "éèàêçôîâùûëïœü",
    "üäöß",
    "óíáñéúüºª",
    "ãçáéíóêõúâàôºª",
    "àèòùìéçïí",
    "åøæäöé",
    "ðáíóþæúöéý",
)
_CENTRAL = ("łęąóżśćńź", "íáéěýřčžšůúňťďó", "áíýéčžšťúľôäňďó", "éáöőóüíúű", "ăîşţâ", "čšžćđ")
_CYRILLIC = ("оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъёіїєґўјљњћђџ",)
_GREEK = ("αοετινσρκπμυλςηάίόέωδγήχθύφώβξζψϊ",)

# Each encoding with the bits that its rarity costs, and the alphabets that it serves.
_ALPHABETIC = (
    ("cp1252", 0, _WESTERN),
    ("cp850", 4, _WESTERN),
    ("mac_roman", 4, _WESTERN),
    ("cp1250", 4, _CENTRAL),
    ("iso8859_2", 7, _CENTRAL),
    ("cp852", 8, _CENTRAL),
    ("cp1254", 5, ("ıüşçğöİâ",)),
    ("cp1257", 9, ("šėųžįūąčę", "āēīšūņļžķģč", "äõüö")),
    ("cp1251", 3, _CYRILLIC),
    ("cp866", 8, _CYRILLIC),
    ("koi8_r", 8, _CYRILLIC),
    ("cp1253", 6, _GREEK),
    ("cp1255", 7, ("יוהלארתבמשנעםדקחפסכןגטצזךףץ",)),
    ("cp1256", 7, ("اليمونرتبةعدسفهكقأحجشطصىخإضزذثغءئظآؤ",)),
)
# Each encoding with the bits of a character, by the range that its two bytes fall in.
_EAST_ASIAN = (
    ("cp932", ((0x8140, 0x817E, 8), (0x824F, 0x8396, 7), (0x889F, 0x9872, 12))),
    ("gb18030", ((0xA1A1, 0xA3FE, 9), (0xB0A1, 0xD7F9, 11.5))),
    ("cp950", ((0xA140, 0xA1FE, 8), (0xA440, 0xC67E, 12))),
    ("cp949", ((0xA1A1, 0xA1FE, 10), (0xB0A1, 0xC8FE, 10.5))),
    ("euc_jp", ((0xA1A1, 0xA1FE, 9), (0xA4A1, 0xA5F6, 7.5), (0xB0A1, 0xCFD3, 12.5))),
)  # fmt: skip
_EAST_ASIAN_RARITY = 5
_SIGNS = "’‘“”„–—…•×°£€«»¡¿\xa0½¼¾©®™·§±²³№÷´¥¢µ"
_INSIDE_WORDS = "’–—…\xa0·´×"
_WORDS_OF_ONE_LETTER = "àèéåíáóøú"
_STRANGE = 22
_SAMPLE_BYTES = 4000


def guess_encoding(data: bytes) -> str:
    """The likeliest encoding of text that is not Unicode."""
    sample = _sample(data)
    readings = [
        (rarity + _alphabetic_bits(sample.decode(name, "replace"), alphabets), name)
        for name, rarity, alphabets in _ALPHABETIC
    ]
    readings += [
        (_EAST_ASIAN_RARITY + _east_asian_bits(sample, name, ranges), name)
        for name, ranges in _EAST_ASIAN
    ]
    return min(readings, key=lambda reading: reading[0])[1]


def _sample(data: bytes) -> bytes:
    """The words that hold bytes outside ASCII. No encoding has these separators inside a letter."""
    first = re.search(rb"[\x80-\xff]", data)
    start = data.rfind(b"\n", 0, first.start() if first else 0) + 1
    words = re.split(rb'[\t\n\r ,;"]+', data[start : start + _SAMPLE_BYTES * 100])
    joined = b" ".join(word for word in words if not word.isascii())
    if len(joined) > _SAMPLE_BYTES:
        joined = joined[:_SAMPLE_BYTES].rpartition(b" ")[0] or joined[:_SAMPLE_BYTES]
    return b" " + joined + b" "


def _alphabetic_bits(text: str, alphabets: tuple[str, ...]) -> float:
    letters: Counter[str] = Counter()
    bits = 0.0
    for before, each, after in zip(text, text[1:], text[2:], strict=False):
        if each.isascii():
            continue
        if each in _SIGNS:
            bits += _sign_bits(before, each, after)
        else:
            letters[each if each == "İ" else each.lower()] += 1
            bits += _setting_bits(before, each, after)
    return bits + min(
        sum(
            count * (1.5 + log2(alphabet.index(each) + 2) * 0.8 if each in alphabet else _STRANGE)
            for each, count in letters.items()
        )
        for alphabet in alphabets
    )


def _sign_bits(before: str, sign: str, after: str) -> float:
    if before.isalpha() and after.isalpha():
        return 3 if sign == "’" else 9 if sign in _INSIDE_WORDS else _STRANGE
    opens_a_word = after.isalpha() and sign not in "“„‘«¡¿•\xa0"
    return 10 if opens_a_word or (sign == "…" and before == " ") else 6


def _setting_bits(before: str, letter: str, after: str) -> float:
    """How oddly a letter sits between its neighbours."""
    neighbours = [each for each in (before, after) if each.isalpha()]
    bits = 0.0
    if letter.isupper():
        bits += 12 if before.islower() else 1.5 if before.isupper() and not after.islower() else 3
    if unicodedata.name(letter, "").startswith("LATIN"):
        bits += 3 * sum(not each.isascii() for each in neighbours)
        if not neighbours and letter.lower() not in _WORDS_OF_ONE_LETTER:
            bits += 8
    else:
        bits += 10 * any(each.isascii() for each in neighbours) + 3 * (not neighbours)
    return bits


def _east_asian_bits(
    sample: bytes, encoding: str, ranges: tuple[tuple[int, int, float], ...]
) -> float:
    text = sample.decode(encoding, "replace")
    bits = 0.0
    for before, each, after in zip(text, text[1:], text[2:], strict=False):
        if each == "\ufffd":
            return inf
        if not each.isascii():
            code = int.from_bytes(each.encode(encoding, "replace"))
            bits += next((cost for low, high, cost in ranges if low <= code <= high), _STRANGE)
            bits += 6 * any(near.isascii() and near.isalpha() for near in (before, after))
            if code & 0xFF < 0x80:
                bits -= 4  # it also accounts for a byte that other readings take for ASCII
    return bits
