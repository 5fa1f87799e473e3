"""The size of a tuck box, and its shape when it lies flat."""

from dataclasses import dataclass

from pnp.drawing.geometry import arc, polyline
from pnp.drawing.items import Box, Contour
from pnp.printing.nets import Fold, Net, flap_tip
from pnp.source.settings.printing import PrintSettings
from pnp.units import MM

_PLAY = 1.5 * MM  # to spare each way, so that the cards slide out
_SHALLOWEST = 6 * MM  # that can still be folded
_SLEEVE_MARGIN = 3 * MM  # by which a sleeve is wider and taller than its card
_SLEEVE_THICKNESS = {"none": 0.0, "thin": 0.12 * MM, "standard": 0.18 * MM, "thick": 0.28 * MM}
_SEAM = 10 * MM


@dataclass(frozen=True, slots=True)
class TuckBox:
    """From the left, its walls are a side, the front, a side and the rear, and then a seam to glue.
    The lid hangs on the front, and tucks in behind a notch in the rear."""

    width: float
    height: float
    depth: float

    @classmethod
    def holding(cls, count: int, width: float, height: float, settings: PrintSettings) -> "TuckBox":
        margin = _PLAY + (0 if settings.sleeves == "none" else _SLEEVE_MARGIN)
        layers = 2 if settings.backs == "gutterfold" else 1
        stack = count * (layers * settings.stock + _SLEEVE_THICKNESS[settings.sleeves])
        return cls(width + margin, height + margin, max(stack + _PLAY, _SHALLOWEST))

    @property
    def _tuck(self) -> float:
        return min(15 * MM, self.width / 3)

    def _wall(self, x: float, width: float) -> Box:
        return Box(x, self._tuck + self.depth, width, self.height)

    @property
    def sides(self) -> tuple[Box, Box]:
        return self._wall(0, self.depth), self._wall(self.depth + self.width, self.depth)

    @property
    def front(self) -> Box:
        return self._wall(self.depth, self.width)

    @property
    def rear(self) -> Box:
        return self._wall(2 * self.depth + self.width, self.width)

    @property
    def lid(self) -> Box:
        return Box(self.depth, self._tuck, self.width, self.depth)

    @property
    def base(self) -> Box:
        return self.lid._replace(y=self.front.y + self.height)

    def net(self) -> Net:
        depth, tuck = self.depth, self._tuck
        first, second, third, fourth = depth, self.sides[1].x, self.rear.x, self.rear.x + self.width
        top, bottom = self.front.y, self.base.y
        ear, seam = min(depth + tuck / 2, 0.3 * self.width), min(_SEAM, depth - 1 * MM)
        folds: list[Fold] = [((x, top), (x, bottom)) for x in (first, second, third)]
        folds += (((first, y), (second, y)) for y in (tuck, top, bottom))
        glued: list[Contour] = []

        def flap(edge: Fold, length: float, taper: float, takes_glue: bool = True) -> Contour:
            corners = edge[0], *flap_tip(*edge, length, taper), edge[1]
            folds.append(edge)
            if takes_glue:
                glued.append(polyline(corners, closed=True))
            return _joined(polyline(corners))

        round_, notch = 0.8 * tuck, min(9 * MM, self.width / 6)
        middle, slant = third + self.width / 2, min(2 * MM, depth / 5)
        outline: Contour = (
            ("M", 0, top),
            *flap(((0, top), (first, top)), ear, slant, False)[1:],
            *_joined(arc(Box(first, 0, 2 * round_, 2 * round_), 270, 360)),
            *_joined(arc(Box(second - 2 * round_, 0, 2 * round_, 2 * round_), 0, 90)),
            *flap(((second, top), (third, top)), ear, slant, False),
            *_joined(arc(Box(middle - notch, top - notch, 2 * notch, 2 * notch), 270, 90)),
            *flap(((fourth, top), (fourth, bottom)), seam, 3 * MM),
            *flap(((fourth, bottom), (third, bottom)), depth - 1 * MM, slant)[1:],
            *flap(((third, bottom), (second, bottom)), min(ear, depth), slant)[1:],
            ("L", second, bottom + depth),
            ("L", first, bottom + depth),
            *flap(((first, bottom), (0, bottom)), min(ear, depth), slant),
            ("Z",),
        )
        return Net(fourth + seam, bottom + depth, (), outline, tuple(folds), tuple(glued))


def _joined(contour: Contour) -> Contour:
    """The same line, going on from where the last one ended."""
    return (("L", *contour[0][1:]), *contour[1:])
