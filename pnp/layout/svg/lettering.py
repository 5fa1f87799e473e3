"""The fonts of an SVG's text: the project's own, and never the computer's."""

import re
from pathlib import Path

from pnp.layout.expressions.cells import quoted
from pnp.layout.text.fonts import Family, Fonts, default_families, noto_families
from pnp.layout.text.style import CODE_FAMILY, DEFAULT_FAMILY
from pnp.layout.text.typeface import open_font

_GENERIC = dict.fromkeys(("serif", "sans-serif", "sans", "system-ui"), DEFAULT_FAMILY)
_GENERIC["monospace"] = CODE_FAMILY
_MAX_NAMES = 100  # that are looked for, in one file


class SvgFonts:
    """Gathers the font files that one SVG needs."""

    def __init__(self, fonts: Fonts | None) -> None:
        self._fonts = fonts
        self._chosen: dict[str, str] = {}
        self.files: dict[Path, None] = {}
        self.inputs: dict[Path, None] = {}
        self.warnings: list[str] = []

    def family_of(self, typed: str) -> str:
        """The family, as its file names it, for a CSS list such as `Cinzel-Bold, serif`."""
        if typed not in self._chosen and len(self._chosen) < _MAX_NAMES:
            self._chosen[typed] = self._choose([each.strip(" '\"") for each in typed.split(",")])
        return self._chosen.get(typed, DEFAULT_FAMILY)

    def cover(self, text: str) -> None:
        """Add fonts for the letters that those gathered so far lack."""
        default = default_families()[0].choose(400, False).typeface
        for letter in sorted(set(text)) if self._fonts else ():
            if letter.isspace() or default.has(letter) or not self._fonts:
                continue
            others = (*self._fonts.fallbacks, *default_families(), *noto_families(letter))
            for family in (*others, *self._fonts.spares(letter)):
                if family.choose(400, False).typeface.has(letter):
                    self._use(family)
                    break
            self.inputs.update(dict.fromkeys(self._fonts.spare_inputs(letter)))

    def _choose(self, names: list[str]) -> str:
        for name in names[:10] if self._fonts else ():
            if name.lower() in _GENERIC and name != names[0]:
                break
            # Illustrator writes PostScript names, such as FiraSans-Bold.
            stem = name.partition("-")[0]
            spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", stem)
            for spelling in (_GENERIC.get(name.lower(), name), stem, spaced):
                assert self._fonts
                family = self._fonts.family(spelling)
                self.inputs.update(dict.fromkeys(family.inputs))
                if not family.problems:
                    self._use(family)
                    return open_font(family.members[0].file).family.replace("'", "\\'")
        if names[0].lower() not in _GENERIC:
            self.warnings.append(
                f"the project has no font {quoted(names[0])}, so this SVG's text is set in "
                f"{DEFAULT_FAMILY}; copy the font into the folder `fonts`, "
                "or convert the text to outlines"
            )
        return DEFAULT_FAMILY

    def _use(self, family: Family) -> None:
        self.files.update(dict.fromkeys(member.file for member in family.members))
        self.inputs.update(dict.fromkeys(family.inputs))
