"""What an agent of any platform is turned into."""

from collections.abc import Callable
from typing import Any, NamedTuple

from noughts.errors import NoughtsError
from noughts.games.rules import FIRST, SECOND


class Adapter(NamedTuple):
    function: Callable[..., Any]  # It takes a board's text, as an agent for noughts does.
    given: str  # This sentence says what the user's function gets, for when that raises.
    seats: tuple[int, ...] = (FIRST, SECOND)  # The agent was made to play in these.
    remarks: Callable[[], list[str]] = list  # It returns sentences for the end of the verdict.


class AnswerChanged(NoughtsError):
    """An agent that was led through its game again did not repeat one of its moves."""
