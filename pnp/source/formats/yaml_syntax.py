"""Mistakes in YAML, explained to someone who has never heard of it."""

import re

import yaml

_VALUE = re.compile(r"""\s*(?:-\s+)*(?:([^\s:"'#{\[][^:]*):\s+)?(.*?)\s*$""")
_NO_SPACE = re.compile(r"\s*(?:-\s+)?([\w-]+):([^\s/\\].*)")
_SPECIAL = tuple("*&!%@`|>?,]}")


def quote_advice(line: str) -> str:
    """The line as it should be written, with its value in quotes."""
    match = _VALUE.match(line[:200])
    key, value = match.groups() if match else (None, line)
    quoted = "'" + value.replace("'", "''") + "'"
    return f"put the value in quotes: {f'{key}: ' if key else ''}{quoted}"


def explain(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[str, int]:
    """What is wrong and how to fix it, and the line's number."""
    problem, context = error.problem or "", error.context or ""
    at = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    opened = min(error.context_mark.line, at) if error.context_mark else at
    if re.match(r"[ -]*\t", lines[at]):
        return "this line is indented with a tab; use spaces, two for each level", at + 1
    if "escape" in problem or "hexdecimal" in problem or "hexadecimal" in problem:
        return "a \\ has a special meaning inside double quotes; use single quotes, or /", at + 1
    if "quoted scalar" in context:
        return "a quote opens here and never closes; add the closing quote", opened + 1
    if "flow" in context:
        return _explain_brackets(lines[opened]), opened + 1
    if "simple key" in context:
        return _explain_missing_colon(lines[opened]), opened + 1
    return _explain_line(lines, at, problem)


def _explain_brackets(line: str) -> str:
    if "{{" in line or "{%" in line:
        return "an expression in {{ }} or {% %} needs quotes around the whole value"
    if re.search(r"[\s\[,]#\w", line):
        return 'a # starts a comment; put a colour in quotes, like "#c0392b"'
    return (
        "a bracket that opens here is not closed, or lacks a comma between its items; "
        f"if it is text, {quote_advice(line)}"
    )


def _explain_missing_colon(line: str) -> str:
    if match := _NO_SPACE.match(line):
        return f"a space must follow the colon: `{match[1]}: {match[2][:40]}`"
    if "=" in line:
        return "settings are written `name: value`, with a colon instead of ="
    return "this line needs a colon, as in `name: value`; if it continues the line above, indent it"


def _explain_line(lines: list[str], at: int, problem: str) -> tuple[str, int]:
    line = lines[at]
    match = _VALUE.match(line[:1000])
    value = match[2] if match else ""
    above = next((n for n in range(at - 1, -1, -1) if lines[n].strip()[:1] not in ("", "#")), at)
    if "mapping values" in problem:
        if ": " in value or (value.endswith(":") and match and match[1]):
            return f"a colon inside text is taken for a new setting; {quote_advice(line)}", at + 1
        if ": " not in lines[above] and not lines[above].rstrip().endswith(":"):
            return _explain_missing_colon(lines[above]), above + 1
    elif value.startswith(("{{", "{%")):
        return f"an expression needs quotes; {quote_advice(line)}", at + 1
    elif re.match(r"""("[^"]*"|'[^']*'|\[.*?\]|\{.*?\})\s*[^\s#]""", value):
        return f"text follows a closing quote or bracket; {quote_advice(line)}", at + 1
    elif value.startswith(_SPECIAL) or (value[:2] in ("-", "- ") and match and match[1]):
        return f"text cannot start with {value[0]} as it stands; {quote_advice(line)}", at + 1
    elif lines[above].count('"') % 2:
        return "a quote opens here and never closes; add the closing quote", above + 1
    return (
        "this line does not line up with those above it; indent the items of one list or "
        "section by the same number of spaces",
        at + 1,
    )
