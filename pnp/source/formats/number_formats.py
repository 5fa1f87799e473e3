"""A workbook's numbers as Excel shows them, so that 007, 1.10 and 1/2 stay what they are."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

# The formats that a workbook names by number alone (ECMA-376 part 1, 18.8.30).
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
    18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
    37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
    45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss", 48: "##0.0E+0",
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
}  # fmt: skip

_TOKEN = re.compile(
    r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.', re.I | re.S
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_DATE_PART = re.compile(r"[ymdhs]+|\[[hms]+\]", re.I)
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)
_LAST_DAY = 2_900_000


def show_number(value: float, code: str = "General", *, from_1904: bool = False) -> str:
    if not math.isfinite(value):
        return str(value)
    if code == "General":
        return _general(value)
    tokens, signed = _section(value, code)
    if any(_DATE_PART.fullmatch(token) for token in tokens):
        return _date(value, tokens, from_1904) if 0 <= value < _LAST_DAY else _general(value)
    if not any(token in _DIGITS for token in tokens):
        text = "".join(
            _general(abs(value)) if token.lower() in ("general", "@") else _literal(token)
            for token in tokens
        )
    elif "/" in tokens:
        text = _fraction(abs(value), tokens)
    else:
        text = _decimal(abs(value), tokens)
    return ("-" if signed and value < 0 and re.search("[1-9]", text) else "") + text.strip()


def is_day_and_month(code: str) -> bool:
    """Whether this is the format that Excel picks when it takes a typed 1/2 for a date."""
    return code.lower().replace("\\", "") in ("d-mmm", "dd-mmm")


def _general(value: float) -> str:
    if value == int(value) and abs(value) < 1e15:
        return str(int(value))
    text = f"{value:.10g}"  # a cell shows about ten digits
    return format(Decimal(text), "f") if 1e-9 <= abs(value) < 1e15 else text.upper()


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections if len(sections) == 1 or "@" not in sections[-1] else sections[:-1]


def _section(value: float, code: str) -> tuple[list[str], bool]:
    """The part of a format that applies, and whether a minus sign is still to be written."""
    sections = _sections(code)
    if _CONDITION.search(code):
        for tokens in sections:
            test = _CONDITION.search("".join(tokens))
            bound = float(test[2]) if test else 0
            if not test or ("<" if value < bound else ">" if value > bound else "=") in test[1]:
                return tokens, "-" not in tokens
        return ["General"], True
    if value < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if len(token) > 1 and token[0] in '"\\_*':
        return {'"': token[1:-1], "\\": token[1:]}.get(token[0], "")
    return token


def _decimal(value: float, tokens: list[str]) -> str:
    mark = next((at for at, token in enumerate(tokens) if token.upper() in ("E+", "E-")), None)
    if mark is not None:
        exponent = math.floor(math.log10(value)) if value else 0
        digits = _decimal(float(Decimal(value).scaleb(-exponent)), tokens[:mark])
        return f"{digits}E{exponent:+0{tokens[mark:].count('0') + 1}d}"
    point = tokens.index(".") if "." in tokens else len(tokens)
    whole, part = tokens[:point], tokens[point + 1 :]
    shape = "".join(token if len(token) == 1 else " " for token in tokens)
    thousands = sum(map(len, re.findall(r"(?<=[0#?]),+(?![0#?,])", shape)))
    number = Decimal(f"{value:.15g}").scaleb(2 * tokens.count("%") - 3 * thousands)
    places = sum(token in _DIGITS for token in part)
    rounded = number.quantize(Decimal(1).scaleb(-places), context=_ROUNDING)
    units, _, decimals = format(rounded, "f").partition(".")
    text = _whole_digits(units.lstrip("0"), whole, bool(re.search("[0#?],[0#?]", shape)))
    if point == len(tokens):
        return text
    left = iter(decimals.rstrip("0").ljust(part.count("0"), "0"))
    tail = (next(left, "") if each in _DIGITS else _literal(each) for each in part if each != ",")
    return f"{text}.{''.join(tail)}"


def _whole_digits(digits: str, tokens: list[str], grouped: bool) -> str:
    """Fills the placeholders from the right; the first takes whatever is left over."""
    slots = [at for at, token in enumerate(tokens) if token in _DIGITS]
    digits = digits.rjust(tokens.count("0"), "0")
    if grouped:
        digits = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", digits)
    shown = ["" if token in (*_DIGITS, ",") else _literal(token) for token in tokens]
    for at in reversed(slots[1:]):
        digits, shown[at] = digits[:-1], digits[-1:]
    shown.insert(slots[0] if slots else len(shown), digits)
    return "".join(shown)


def _fraction(value: float, tokens: list[str]) -> str:
    shape = re.search(r"([0#?]+ +)?[0#?]+/([1-9]\d*|[0#?]+)", "".join(map(_literal, tokens)))
    if not shape:
        return _decimal(value, tokens)
    if shape[2][0] in _DIGITS:
        near = Fraction(value).limit_denominator(10 ** len(shape[2]) - 1)
        over, under = near.numerator, near.denominator
    else:
        under = int(shape[2])
        over = round(Fraction(value) * under)
    whole, over = divmod(over, under) if shape[1] else (0, over)
    text = f"{whole or ''} {over}/{under}".strip() if over else str(whole)
    return shape.string[: shape.start()] + text + shape.string[shape.end() :]


def _date(value: float, tokens: list[str], from_1904: bool) -> str:
    seconds = round(value * 86_400)
    # Excel counts a 29 February 1900.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if value < 60 else 30)
    moment = epoch + timedelta(seconds=seconds)
    codes = [token.lower() for token in tokens]
    halves = "am/pm" in codes or "a/p" in codes
    hour = (moment.hour % 12 or 12) if halves else moment.hour
    month, day = f"{moment:%B}", f"{moment:%A}"
    words = {
        "mmm": month[:3], "mmmm": month, "mmmmm": month[0], "ddd": day[:3], "dddd": day,
        "yyy": str(moment.year), "yyyy": str(moment.year),
        "am/pm": "AM" if moment.hour < 12 else "PM", "a/p": "A" if moment.hour < 12 else "P",
    }  # fmt: skip
    numbers = {"y": moment.year % 100, "d": moment.day, "h": hour, "s": moment.second}
    elapsed = {"h": seconds // 3600, "m": seconds // 60, "s": seconds}
    shown = []
    for at, code in enumerate(codes):
        if code in words or not _DATE_PART.fullmatch(code):
            shown.append(words.get(code) or _literal(tokens[at]))
        elif code[0] == "[":
            shown.append(f"{elapsed[code[1]]:0{len(code) - 2}d}")
        else:
            number = numbers.get(code[0], moment.minute if _is_minute(codes, at) else moment.month)
            shown.append(f"{number:0{min(len(code), 2)}d}")
    return "".join(shown).strip()


def _is_minute(codes: list[str], at: int) -> bool:
    """An m means minutes after hours or before seconds."""
    before, after = (
        "".join(code.strip("[]")[0] for code in side if _DATE_PART.fullmatch(code))
        for side in (codes[:at], codes[at + 1 :])
    )
    return before.endswith("h") or after.startswith("s")
