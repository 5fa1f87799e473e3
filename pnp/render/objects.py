"""PDF objects, and the file that holds them."""

import re
import zlib
from collections.abc import Mapping

from pnp.drawing.items import Font
from pnp.files import digest
from pnp.render.artwork import EncodedImage
from pnp.render.font_subsets import glyph_width, subset

_HEADER = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"  # the second line marks the file as binary
_REFERENCE = re.compile(r"@(\S+)")


def text_string(text: str) -> str:
    """Any text as a PDF string; in hex, nothing in it can be taken for syntax."""
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


class Objects:
    """A document's objects by name. In an object's entries, `@name` refers to another."""

    def __init__(self) -> None:
        self._objects: dict[str, tuple[str, bytes | None]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._objects

    def add(self, name: str, entries: str, stream: bytes | None = None) -> None:
        self._objects[name] = entries, stream

    def add_deflated(self, name: str, entries: str, data: bytes) -> None:
        self.add(name, f"{entries} /Filter /FlateDecode", zlib.compress(data))

    def add_image(self, name: str, image: EncodedImage) -> None:
        common = f"/Type /XObject /Subtype /Image /Width {image.width} /Height {image.height}"
        common += " /BitsPerComponent 8"
        entries = f"{common} /ColorSpace /Device{'Gray' if image.is_grey else 'RGB'}"
        if image.filter:
            entries += f" /Filter /{image.filter}"
        if image.alpha:
            alpha = f"{common} /ColorSpace /DeviceGray /Filter /FlateDecode"
            self.add(f"{name}.alpha", alpha, image.alpha)
            entries += f" /SMask @{name}.alpha"
        self.add(name, entries, image.data)

    def add_font(self, name: str, font: Font, texts: Mapping[int, str]) -> None:
        glyphs = sorted(texts)
        cut = subset(font, frozenset(glyphs))
        tag = "".join(chr(65 + byte % 26) for byte in bytes.fromhex(digest(cut.program))[:6])
        base = f"/{tag}+{cut.name}"
        if cut.is_cff:
            kind, file_key, program = "/CIDFontType0", "FontFile3", "/Subtype /CIDFontType0C"
        else:
            kind, file_key = "/CIDFontType2 /CIDToGIDMap /Identity", "FontFile2"
            program = f"/Length1 {len(cut.program)}"
        self.add_deflated(f"{name}.file", program, cut.program)
        self.add_deflated(f"{name}.text", "", _unicode_map(texts))
        self.add(
            f"{name}.descriptor",
            f"/Type /FontDescriptor /FontName {base} /Flags 4 /ItalicAngle 0 /StemV 80"
            f" /FontBBox [-500 {cut.descent} 2000 {cut.ascent}] /CapHeight 700"
            f" /Ascent {cut.ascent} /Descent {cut.descent} /{file_key} @{name}.file",
        )
        widths = " ".join(f"{glyph} [{glyph_width(font, glyph)}]" for glyph in glyphs)
        self.add(
            f"{name}.glyphs",
            f"/Type /Font /Subtype {kind} /BaseFont {base} /W [{widths}]"
            " /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >>"
            f" /FontDescriptor @{name}.descriptor",
        )
        self.add(
            name,
            f"/Type /Font /Subtype /Type0 /BaseFont {base} /Encoding /Identity-H"
            f" /DescendantFonts [ @{name}.glyphs ] /ToUnicode @{name}.text",
        )

    def finish(self, catalog: str, info: str) -> bytes:
        self.add("catalog", f"/Type /Catalog {catalog}")
        self.add("info", info)
        references = {name: f"{at} 0 R" for at, name in enumerate(self._objects, 1)}
        parts, table, size = [_HEADER], ["0000000000 65535 f "], len(_HEADER)
        for number, (entries, stream) in enumerate(self._objects.values(), 1):
            text = _REFERENCE.sub(lambda match: references[match[1]], entries)
            if stream is None:
                written = [f"{number} 0 obj\n<< {text} >>\nendobj\n".encode("ascii")]
            else:
                head = f"{number} 0 obj\n<< {text} /Length {len(stream)} >>\nstream\n"
                written = [head.encode("ascii"), stream, b"\nendstream\nendobj\n"]
            table.append(f"{size:010} 00000 n ")
            parts += written
            size += sum(map(len, written))
        name = f"<{digest(' '.join([*self._objects, info, *table]).encode())}>"
        trailer = f"/Size {len(table)} /Root {references['catalog']} /Info {references['info']}"
        lines = ("xref", f"0 {len(table)}", *table, f"trailer\n<< {trailer} /ID [{name}{name}] >>")
        parts.append("\n".join((*lines, f"startxref\n{size}\n%%EOF\n")).encode("ascii"))
        return b"".join(parts)


def _unicode_map(texts: Mapping[int, str]) -> bytes:
    """The CMap that makes glyphs searchable."""
    no_text = "\N{ZERO WIDTH SPACE}"
    rows = [
        f"<{glyph:04x}> <{(text or no_text).encode('utf-16-be', 'replace').hex()}>"
        for glyph, text in sorted(texts.items())
    ]
    blocks = (rows[start : start + 100] for start in range(0, len(rows), 100))
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
        *("\n".join((f"{len(block)} beginbfchar", *block, "endbfchar")) for block in blocks),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode("ascii")
