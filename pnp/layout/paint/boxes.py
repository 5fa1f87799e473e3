"""Where an element's box lies in its parent's. Axis 0 runs across, and axis 1 down."""

from typing import Any

from pnp.drawing import geometry
from pnp.drawing.items import Box
from pnp.layout.language.elements import Element
from pnp.layout.language.values import AUTO, Length
from pnp.layout.language.vocabulary import AXES

Sizes = tuple[float | None, float | None]

_INSET = ((3, 1), (0, 2))  # where an axis's two sides are among top, right, bottom and left


def stated_size(element: Element, axis: int, area: Box) -> Any:
    """A length in points, AUTO or None."""
    given = element.get(AXES[axis][3])
    if isinstance(given, Length):
        return max(0.0, given.of(area[2 + axis]))
    if given is None and element.kind != "text" and (size := element.get("size")):
        return max(0.0, size.of(min(area.width, area.height)))
    return AUTO if given else None


def margins(element: Element, axis: int, area: Box) -> tuple[float, float]:
    near, far = _edges(element, axis, area)
    return near or 0.0, far or 0.0


def _edges(element: Element, axis: int, area: Box) -> Sizes:
    inset = element.get("inset")
    near, far = (
        element.get(key, inset and inset[index])
        for key, index in zip(AXES[axis], _INSET[axis], strict=False)
    )
    whole = area[2 + axis]
    return near and near.of(whole), far and far.of(whole)


def room(element: Element, axis: int, area: Box) -> float:
    """The length that it takes when nothing says otherwise."""
    whole = area[2 + axis]
    near, far = margins(element, axis, area)
    if middle := element.get(AXES[axis][2]):
        return max(0.0, 2 * float(min(middle.of(whole) - near, whole - far - middle.of(whole))))
    return max(0.0, whole - near - far)


def span(
    element: Element, axis: int, area: Box, size: float | None, align: float = 0.5
) -> tuple[float, float]:
    """Its start and length along an axis. `align` places one that has no position."""
    start, whole = area[axis], area[2 + axis]
    size = room(element, axis, area) if size is None else size
    near_key, far_key, middle_key, _ = AXES[axis]
    if middle := element.get(middle_key):
        return start + middle.of(whole) - size / 2, size
    near, far = _edges(element, axis, area)
    if far is not None and element.get(far_key) and not element.get(near_key):
        return start + whole - far - size, size
    return start + ((whole - size) * align if near is None else near), size


def placed(element: Element, area: Box, sizes: Sizes) -> Box:
    (x, width), (y, height) = (span(element, axis, area, sizes[axis]) for axis in (0, 1))
    return Box(x, y, width, height)


def padded(element: Element, box: Box) -> Box:
    """The box inside its padding."""
    if not (padding := element.get("padding")):
        return box
    inner = geometry.inset(box, *(side.of(min(box.width, box.height)) for side in padding))
    return inner._replace(width=max(0.0, inner.width), height=max(0.0, inner.height))


def padding_of(element: Element, box: Box) -> tuple[float, float]:
    """How much wider and taller its padding makes it."""
    sides = [side.of(min(box.width, box.height)) for side in element.get("padding", ())]
    return sum(sides[1::2]), sum(sides[::2])


def is_sideways(element: Element) -> bool:
    return element.get("turn") in ("left", "right")
