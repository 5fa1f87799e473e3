"""A cache whose keys are not the arguments of the work, such as the hash of some large bytes."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar

Value = TypeVar("Value")


class MadeOnce(Generic[Value]):
    """It keeps the `most` values that were used last."""

    def __init__(self, most: int) -> None:
        self._place_for: Callable[[Hashable], list[Value]] = lru_cache(most)(lambda _: [])

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if not (place := self._place_for(key)):
            place.append(make())
        return place[0]
