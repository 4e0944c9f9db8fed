"""An edit to anything that a file of rules uses gives its game a new digest, or it is refused."""

import pytest

from noughts import NoughtsError
from noughts.games.own.source import Source

# The neighbour's values come from a file of data, so its own text never changes.
NEIGHBOUR = """
import collections, dataclasses, enum, functools, pathlib, re
import numba, numpy
N = int(pathlib.Path(__file__).with_name("n.txt").read_text())
ARRAY, CELLS, TABLE, BYTES = numpy.arange(5000) + N, {N}, {"a": N}, bytearray([N])
QUEUE, PATTERN, PICK = collections.deque([N]), re.compile(str(N)), [min, max][N % 2]
SCALED = functools.partial(pow, N)
POINT = collections.namedtuple("Point", "x")(N)
class Size(enum.Enum):
    SIDE = N
@dataclasses.dataclass(frozen=True)
class Settings:
    side: int
    @property
    def cells(self): return self.side**2
SETTINGS = Settings(N)
class Hidden:
    _side = N
    @staticmethod
    def side(): return Hidden._side
@numba.njit
def compiled(): return N
@functools.cache
def cached(): return N
def closing(n): return lambda: n
closed = closing(N)
def by_default(*, n=N): return n
either = [lambda: 1, lambda: 2][N % 2]
"""
USES = [
    *("N", "ARRAY", "CELLS", "TABLE", "BYTES", "QUEUE", "PATTERN", "PICK", "SCALED", "POINT"),
    *("Size.SIDE", "SETTINGS.cells", "Hidden.side()", "compiled()", "cached()", "closed()"),
    *("by_default()", "either()"),
]


def digest(folder, rules, neighbour=NEIGHBOUR, number=3):
    folder.mkdir(exist_ok=True)
    (folder / "game.py").write_text(rules)
    (folder / "shared.py").write_text(neighbour)
    (folder / "n.txt").write_text(str(number))
    return Source(folder / "game.py").digest


@pytest.mark.parametrize("use", [*USES, "getattr(shared, 'n'.upper())"])
@pytest.mark.parametrize("prefix", ["", "shared."])
def test_a_change_in_any_kind_of_value_counts(use, prefix, tmp_path):
    use = use if "getattr" in use else prefix + use
    rules = f"import shared\nfrom shared import *\ndef play(state, player, move): return {use}"
    first = digest(tmp_path / "first", rules)
    assert digest(tmp_path / "moved", rules) == first
    assert digest(tmp_path / "first", rules, number=4) != first


def test_an_edit_to_a_neighbours_code_counts(tmp_path):
    rules = "from shared import cached\ndef play(state, player, move): return cached()"
    edited = NEIGHBOUR.replace("cached(): return N", "cached(): return-N")
    assert digest(tmp_path, rules) != digest(tmp_path, rules, edited)


def test_a_path_counts_from_the_folder_of_the_rules(tmp_path):
    rules = "N = open('n.txt').read()\ndef play(state, player, move): return N"
    assert digest(tmp_path, rules, number=3) != digest(tmp_path, rules, number=4)


def test_anything_will_do_outside_the_functions(tmp_path, capsys):
    rules = """
import itertools, os, random, time
from dataclasses import dataclass
STARTED, LUCK, FILE = time.time_ns(), random.random(), open(os.devnull)
FIRST_EVEN = next(n for n in itertools.count(1) if n % 2 == 0)
@dataclass
class Note:
    text: "str"
print("loaded")
def play(state, player, move): return FIRST_EVEN
"""
    assert digest(tmp_path, rules) == digest(tmp_path, rules)
    assert capsys.readouterr() == ("", "loaded\n" * 2)


@pytest.mark.parametrize(
    ("head", "use", "words"),
    [
        ("import os", "os.environ['SIDE']", "os.environ"),
        ("from random import random", "random()", "random.Random"),
        ("import numpy", "numpy.load('table.npy')", "numpy.load"),
        ("import pathlib; FILE = pathlib.Path('n.txt')", "FILE.read_text()", "pathlib.PosixPath"),
        ("CELLS = (n for n in range(9))", "next(CELLS)", "a value of type generator"),
        ("", "open('n.txt').read()", r"open\(\)"),
        ("", "0\n    import shared", "an import of shared"),
    ],
)
def test_what_the_hash_cannot_see_into_is_refused(head, use, words, tmp_path):
    with pytest.raises(NoughtsError, match=f"game.py, line 2: play uses {words}, so"):
        digest(tmp_path, f"{head}\ndef play(state, player, move):\n    state[0] = {use}")


def test_a_fault_in_a_neighbour_names_the_neighbour(tmp_path):
    with pytest.raises(NoughtsError, match=r"shared\.py, line 2: it raised ZeroDivisionError"):
        digest(tmp_path, "import shared", "\n1 // 0")
