"""Translated code against Python: it gives the same answer, or fails, or is refused."""

import itertools
import random

import numba
import pytest

from noughts.games.own.compiler import operations
from noughts.games.own.compiler.program import Program, Untranslatable
from noughts.games.own.compiler.translation import Translator

HEAD = """
import enum, functools, sys, numpy
class Mark(enum.IntEnum):
    A = 1
    B = 2
class Mode(enum.Enum):
    PLAIN = "plain"
MODE = Mode.PLAIN
FLAT, PATTERN, LONG = [3, 1, 2], [1, 2], tuple(range(40))
ROWS, RAGGED = [[0, 1], [2, 3], [4, 5]], [[1], [], [0, 2, 4]]
PAIRS, PAIR, CELLS = [(0, 1), (1, 2), (2, 2)], (1, 2), {5, 1}
NAMES, TABLE, BYTES = ["S0", "O1", "S2"], {0: [5], 1: [], 2: [1, 2]}, bytearray([4, 5, 6])
ARRAY = numpy.arange(9).reshape(3, 3)

def filled(s, start=0):
    for cell in range(start, len(s)):
        if s[cell] == 2:
            return
        if s[cell]:
            yield cell
    yield -1
def twice(s):
    yield from filled(s)
    yield from filled(s, start=3)
def doubled(s): return (2 * x for x in s)
def holder(s):
    if s[0] == s[1]:
        return s[0]
@functools.cache
def square(n): return n * n
def fill(s, mark): s[0] = mark
"""

# Each is the body of a function of a list `s` of six marks and a number `n` from 0 to 2.
BODIES = {
    "lists": [
        "return (s[0:3:2] + s[3:6:2]).count(n) + len(s * n) + len(n * s[:2])",
        "t = s[:3]\nt[0] = 9\nt += s\nt.append(s.pop())\nreturn sum(t) * 10 + len(s)",
        "return (s[:2] == PATTERN) + 2 * (PATTERN != s[2:4]) + 4 * (s[:3] < s[3:])",
        "return sum(FLAT + s) + len(FLAT * n) + FLAT[1:][n - 1] + FLAT.index(n + 1)",
        "t = FLAT[:]\nt.remove(n + 1)\nu = [*t, n, *FLAT.copy()]\nreturn u[0] + u[-4]",
        "a, b = s[:2]\ns[0], s[n] = s[n], s[0]\nfill(s[:], 7)\nfill(s, a)\nreturn s[0] - b",
        "grid = [[0] * 2] * 2\ngrid[0][0] += n\nreturn grid[1][0] + s[n * 3] + s[-n * 4]",
        "return sorted(s, reverse=n)[1] + max(s) - min(s[n:]) + max(n, s[0]) + s.index(n)",
    ],
    "constants": [
        "return sum(s[a] * s[b] for a, b in ROWS) + sum(len(row) for row in RAGGED if row)",
        "return ((s[0], s[1]) in PAIRS) + 2 * (s[:2] in ROWS) + 4 * (PAIRS[n] == PAIR)",
        "return (n in CELLS) + LONG[n - 2] + BYTES[n] + ARRAY[n, s[0]] + ARRAY[n][1]",
        "return sum(TABLE[s[0] + n]) + (n + 1 in TABLE) + (n in {0, 2}) + (n in range(1, 3))",
        "return NAMES[n].startswith('S') + 2 * (NAMES[n][0] == 'O') + ('O1' in NAMES)",
        "return (s[0] == Mark.B) + Mark.A.value + (MODE is Mode.PLAIN) + RAGGED[n][0]",
        "return sum(i * c for i, (c, _) in enumerate(zip(CELLS, s), 1)) + square(n)",
    ],
    "numbers": [
        "flags = [False] * 2\nflags[0] += n\nreturn flags[0] + ~(n > 1) - (not n) + bool(s)",
        "return (n - 5) // (s[0] - 1) + (n - 5) % 3 + sum(divmod(-7, n + 1)) + abs(-n)",
        "return (n << 40) + (-n >> 70) + (n - 1) ** (s[0] + 3) + (n & 1 | 4 ^ s[1])",
        "return (n and s[0]) + (s[1] or 5) + (0 < n <= s[0] < 2) + min(n, sys.maxsize)",
        "return (holder(s) == n) + 2 * (holder(s) is None) + 4 * (holder(s) != holder(s[1:]))",
        "if n:\n    found = 3\nfor c in s[: s[0]]:\n    last = c\nreturn found + last",
        "if (mark := s[n]) > 1 and n:\n    return mark\nreturn mark + 10",
        "while n < 5:\n    n += 2\n    if s[0]:\n        break\nelse:\n    n = -n\nreturn n",
    ],
    "generators": [
        "return any(s[c] == n for c in range(9)) + 2 * all(1 // x for x in s[:2] if x != n)",
        "return next(c for c in range(9) if s[c] == n) + next((x for x in s if x > n), 7)",
        "for c in filled(s):\n    s[(c + 1) % 6] = n\nreturn sum(c * x for c, x in enumerate(s))",
        "t = 0\nfor c in twice(s):\n    if c == n:\n        break\n    if c < 0:\n        continue"
        "\n    for d in filled(s, c):\n        t += d\nelse:\n    t += 100\nreturn t",
        "a, b = (x + n for x in s[:2])\nmarks = (x for x in s if x)\nreturn sum(marks) + a * b",
        "t = [0]\nt.extend(x for x in s if x not in t)\nreturn len(t) + (4 in doubled(s))",
        "return len({x for x in s[:3]}) + len(set(s)) + max((x for x in s if x > n), default=9)",
        "def mine(c):\n    return s[c] == n\nn += 1\nreturn sum([mine(c) for c in range(6)])",
        "return [c for c in reversed(range(6)) if s[c] == n][0] + list(reversed(s))[n]",
        "return sum(sum(a * b for b in s[:a]) for a in s if a for _ in range(n))",
    ],
}


def loaded(folder, bodies):
    """Return a function for each body, and one whose third argument chooses among them."""
    text = HEAD
    for number, body in enumerate(bodies):
        text += f"def case{number}(s, n):\n" + "".join(f"    {x}\n" for x in body.split("\n"))
    text += "def choose(s, n, case):\n"
    text += "".join(f"    if case == {n}: return case{n}(s, n)\n" for n in range(len(bodies)))
    (file := folder / "cases.py").write_text(text)
    names = {"__name__": "cases"}
    exec(compile(text, str(file), "exec"), names)
    return names["choose"]


def compiled(function, name):
    translated = Translator(Program(name)).function(function, 3)
    return numba.njit(lambda s, n, case: translated([int(x) for x in s], n, case))


def answer(function, *arguments):
    try:
        return function(*arguments)
    except (IndexError, KeyError, ValueError, ZeroDivisionError, NameError, StopIteration):
        return "an error"


@pytest.mark.slow
@pytest.mark.parametrize("kind", BODIES)
def test_translated_code_answers_as_python_does(kind, tmp_path):
    plain = loaded(tmp_path, BODIES[kind])
    fast = compiled(plain, kind)
    states = random.Random(1).sample(list(itertools.product(range(3), repeat=6)), 150)
    for case, body in enumerate(BODIES[kind]):
        questions = list(itertools.product(states, range(3)))
        expected = [answer(plain, list(s), n, case) for s, n in questions]
        assert len(set(expected)) > 1, body
        assert [answer(fast, s, n, case) for s, n in questions] == expected, body


def test_a_number_never_wraps_around_and_a_loop_never_runs_for_ever(tmp_path):
    bodies = [
        "return (n << 62) >> 62",
        "return 3 ** (20 * n) % 7",
        "return (2**62 * n) % 7",
        "return (2**62 + 2**61 * n) % 7",
        "return (-(2**62) - 2**62 * n) % 7",
        "return 2 ** (1 - n)",
        "while n == 2:\n    s[0] = 1 - s[0]\nreturn n",
    ]
    plain = loaded(tmp_path, bodies)
    fast = compiled(plain, "large")
    for case in range(len(bodies)):
        assert fast((0, 1), 1, case) == plain([0, 1], 1, case)
        with pytest.raises(operations.Endless if case == 6 else operations.TooLarge):
            fast((0, 1), 2, case)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return n / 2", "divide with //"),
        ("return n * 0.5", "values of type float"),
        ("return n + 2**64", "65 bits"),
        ("return n is True", "compare with =="),
        ("return list(set(s))[0]", r"`set\(s\)`"),
        ("marks = (x for x in s)\nreturn sum(marks) + sum(marks)", "a generator must be used"),
        ("return case0(s, n - 1) if n else 0", "may not call itself"),
        ("global FLAT\nFLAT = s", "`global FLAT`"),
        ("return numpy.sum(s)", r"`numpy.sum\(s\)`"),
        ("return sum([(n := x) for x in s])", ":= x"),
    ],
)
def test_what_numba_might_read_otherwise_is_refused(body, words, tmp_path):
    with pytest.raises(Untranslatable, match=words):
        compiled(loaded(tmp_path, [body]), "refused")


@pytest.mark.parametrize(
    "body",
    [
        "FLAT[0] = n",
        "t = FLAT\nt += s",
        "return s[:2] == PAIR",
        "return ROWS[n] == PAIR",
        "return (ARRAY[n] + ARRAY[0])[0]",
    ],
)
def test_a_constant_is_never_changed_or_taken_for_another_kind(body, tmp_path):
    with pytest.raises(numba.TypingError):
        compiled(loaded(tmp_path, [body]), "typed")((0, 1), 1, 0)
