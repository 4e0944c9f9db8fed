"""Python's built-in functions, written so that they can be translated like a user's own.

A parameter called `items` is looped over once and never stored, so a generator can be given for it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

# These are loops, since the generator expressions that would replace them are made of these.
# ruff: noqa: SIM110


def _list(items: Iterable[Any]) -> list[Any]:
    made = []
    for item in items:
        made.append(item)
    return made


def _any(items: Iterable[Any]) -> bool:
    for item in items:
        if item:
            return True
    return False


def _all(items: Iterable[Any]) -> bool:
    for item in items:
        if not item:
            return False
    return True


def _sum(items: Iterable[int], start: int = 0) -> int:
    for item in items:
        start = start + item
    return start


def _min(items: Iterable[Any], default: Any = None) -> Any:
    values = list(items)
    if default is not None and not values:
        return default
    least = values[0]
    for value in values:
        if value < least:
            least = value
    return least


def _max(items: Iterable[Any], default: Any = None) -> Any:
    values = list(items)
    if default is not None and not values:
        return default
    greatest = values[0]
    for value in values:
        if value > greatest:
            greatest = value
    return greatest


def _sorted(items: Iterable[Any], reverse: bool = False) -> list[Any]:
    values = list(items)
    values.sort()
    if reverse:
        values.reverse()
    return values


def _abs(number: int) -> int:
    return -number if number < 0 else number


def _divmod(number: int, divisor: int) -> tuple[int, int]:
    return number // divisor, number % divisor


def _enumerate(items: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    for item in items:
        yield start, item
        start += 1


def _reversed(sequence: Sequence[Any]) -> Iterator[Any]:
    for place in range(len(sequence) - 1, -1, -1):
        if place >= len(sequence):
            return
        yield sequence[place]


BUILT_IN: dict[Any, Any] = {
    list: _list,
    any: _any,
    all: _all,
    sum: _sum,
    min: _min,
    max: _max,
    sorted: _sorted,
    abs: _abs,
    divmod: _divmod,
    enumerate: _enumerate,
    reversed: _reversed,
}


def first(items: Iterable[Any]) -> Any:
    """Do as `next` does on a new generator."""
    for item in items:
        return item
    raise StopIteration


def first_or(items: Iterable[Any], default: Any) -> Any:
    """Do as `next` with a default does on a new generator."""
    for item in items:
        return item
    return default


def contains(wanted: Any, items: Iterable[Any]) -> bool:
    for item in items:
        if item == wanted:
            return True
    return False


def count_distinct(items: Iterable[Any]) -> int:
    """Do as `len(set(items))` does."""
    distinct = []
    for item in items:
        distinct.append(item)
        if distinct.count(item) > 1:
            distinct.pop()
    return len(distinct)


def extend(values: list[Any], items: Iterable[Any]) -> None:
    for item in items:
        values.append(item)
