"""Agents that are programs, or that were written for Kaggle, OpenSpiel or PettingZoo."""

import json
import random
import shlex
from itertools import count

import kaggle_environments
import numpy as np
import psutil
import pyspiel
import pytest
from commands import PYTHON, noughts, refusal
from open_spiel.python.bots.uniform_random import UniformRandomBot
from pettingzoo.classic.connect_four import connect_four
from pettingzoo.classic.tictactoe import tictactoe

from noughts.errors import NoughtsError
from noughts.evaluate.styles import kaggle
from noughts.evaluate.styles.choice import styled
from noughts.games.names import parse_game
from noughts.games.rules import IN_PLAY

TIC_TAC_TOE = pyspiel.load_game("tic_tac_toe")
LAST_MOVE = """
import sys
for line in sys.stdin:
    board, legal, moves, memory = line.rstrip("\\n").split("\\t")
    assert len(moves.split()) == len(board) - board.count(".")
    print(legal.split()[-1], flush=True)
"""
WITH_A_CHILD = """
import os, pathlib, subprocess, sys, time
child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)
pathlib.Path("pids").write_text(f"{os.getpid()} {child.pid}")
input()
"""


def program(folder, text):
    (folder / "bot.py").write_text(text)
    return "evaluate", "--command", shlex.join([str(PYTHON), "bot.py"])


@pytest.mark.parametrize("name", ["3x3", "3x3-wild", "super2-notakto"])
def test_a_program_gets_the_odds_of_the_same_function(dataset, data, tmp_path, name):
    words = *program(tmp_path, LAST_MOVE), "--game", name, "--data", data, "--format", "json"
    expected = dataset.evaluate(lambda board, legal_moves, **_: legal_moves[-1], name)
    assert json.loads(noughts(*words, cwd=tmp_path).stdout) == expected.matchups.to_dicts()


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("time.sleep(600)", "no answer within 3 seconds"),
        ("sys.exit(3)", "ended without an answer"),
        ("while True: os.write(1, b'thinking\\n' * 50)", "answer each line with one"),
        ("while True: os.write(1, b'4')", "answer each line with one"),
        ("print('centre, I suppose', flush=True); time.sleep(600)", "names a move"),
    ],
)
def test_a_faulty_program_gets_one_message_and_leaves_no_process(data, tmp_path, ending, message):
    words = *program(tmp_path, WITH_A_CHILD + ending), "--timeout", 3, "--data", data
    assert message in refusal(*words, cwd=tmp_path)
    for pid in map(int, (tmp_path / "pids").read_text().split()):
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_a_program_that_is_not_there(data):
    assert "cannot be started" in refusal("evaluate", "--command", "./no-bot", "--data", data)


@pytest.mark.slow
@pytest.mark.parametrize("iterations", [0, 3_000])
def test_the_score_is_minus_the_exploitability_of_a_tabular_policy(dataset, iterations):
    solver = pyspiel.OutcomeSamplingMCCFRSolver(TIC_TAC_TOE, seed=1)
    for _ in range(iterations):
        solver.run_iteration()
    policy = solver.average_policy()
    expected = -pyspiel.exploitability(TIC_TAC_TOE, policy)
    assert dataset.score(policy, style="open_spiel") == pytest.approx(expected, abs=1e-10)


def random_games(game, count=5):
    draws = random.Random(1)
    for _ in range(count):
        position, moves = game.start, []
        while game.outcome(position) == IN_PLAY:
            yield position, moves
            moves = [*moves, draws.choice(game.legal_moves(position))]
            position = game.play(position, moves[-1])


@pytest.mark.parametrize(
    "name", ["3x3", "3x4k3", "3x3-misere", "connect4", "4x5k4-gravity", "ultimate"]
)
def test_open_spiel_is_in_the_same_position(name):
    game = parse_game(name)
    play = styled(lambda state: dict.fromkeys(state.legal_actions(), 1), game, "open_spiel", None)
    for position, moves in random_games(game):
        legal = game.legal_moves(position)
        expected = {game.columns[move] if game.columns else move for move in legal}
        assert set(play.function(position.board, moves, position.sent_to)) == expected


@pytest.mark.parametrize(
    "make",
    [
        lambda seat: pyspiel.make_uniform_random_bot(seat, 1),
        lambda seat: pyspiel.make_stateful_random_bot(TIC_TAC_TOE, seat, 1),
        lambda seat: UniformRandomBot(seat, np.random.RandomState(1)),
    ],
)
def test_an_open_spiel_bot_is_judged_in_its_own_seat(dataset, make):
    def evaluate(bots, **options):
        return dataset.evaluate(bots, style="open_spiel", games=100, **options)

    for seat, name in enumerate(["first", "second"]):
        result = evaluate(make(seat))
        assert list(result.shortest_losses) == [name]
        assert f"made for player {seat}" in result.verdict
    row = evaluate([make(0), make(1)]).matchups.filter(second_policy="random").row(0, named=True)
    assert row["p_first_ci_low"] < 737 / 1260 < row["p_first_ci_high"]
    with pytest.raises(NoughtsError, match="not made for player 1"):
        evaluate(make(0), seat="o")
    with pytest.raises(NoughtsError, match="Put the bot for player 0 first"):
        evaluate([make(1), make(0)])


class Tracking(pyspiel.Bot):
    """It never looks at the state that it is given, and takes the first legal action."""

    def __init__(self, theirs):
        pyspiel.Bot.__init__(self)
        self.game = theirs

    def restart(self):
        self.state = self.game.new_initial_state()

    def inform_action(self, state, player, action):
        self.state.apply_action(action)

    def step(self, state):
        assert self.state.history() == state.history()
        action = self.state.legal_actions()[0]
        self.state.apply_action(action)
        return action


def test_a_bot_that_follows_its_game_is_told_of_every_move(dataset):
    result = dataset.evaluate(Tracking(TIC_TAC_TOE), style="open_spiel")
    assert result.matchups.equals(dataset.evaluate(lambda board: board.index(".")).matchups)
    bot = Tracking(pyspiel.load_game("ultimate_tic_tac_toe"))
    assert dataset.evaluate(bot, "ultimate", style="open_spiel", games=2, nodes=10).is_sampled


def test_what_open_spiel_cannot_play_is_refused(dataset):
    with pytest.raises(NoughtsError, match="OpenSpiel has no game like"):
        dataset.evaluate(min, "3x3-wild", style="open_spiel")
    with pytest.raises(NoughtsError, match="no OpenSpiel policy"):
        dataset.evaluate(3, style="open_spiel")


@pytest.mark.parametrize(("name", "module"), [("3x3", tictactoe), ("connect4", connect_four)])
def test_a_policy_sees_what_pettingzoo_would_show_it(name, module):
    game, zoo, draws = parse_game(name), module.env(), random.Random(1)

    def policy(observation):
        for key, expected in zoo.last()[0].items():
            assert np.array_equal(observation[key], expected)
        zoo.step(action := draws.choice(np.flatnonzero(observation["action_mask"]).tolist()))
        return action

    play = styled(policy, game, "pettingzoo", None).function
    for _ in range(10):
        zoo.reset()
        position = game.start
        while game.outcome(position) == IN_PLAY:
            move = play(position.board)
            if game.columns:
                [move] = [m for m in game.legal_moves(position) if game.columns[m] == move]
            position = game.play(position, move)
        assert all(zoo.terminations.values())


def test_a_kaggle_agent_sees_what_connectx_would_show_it():
    seen, draws = [], random.Random(1)

    def agent(obs, config):
        seen.append(({name: obs[name] for name in ("board", "mark", "step")}, dict(config)))
        return draws.choice([column for column in range(config.columns) if not obs.board[column]])

    steps = kaggle_environments.make("connectx", {"rows": 4, "columns": 5}).run([agent, agent])
    theirs, game = seen.copy(), parse_game("4x5k4-gravity")
    play, position = styled(agent, game, "kaggle", None).function, game.start
    draws.seed(1)
    for _ in steps[1:]:
        column = play(position.board)
        [move] = [m for m in game.legal_moves(position) if game.columns[m] == column]
        position = game.play(position, move)
    assert game.outcome(position) != IN_PLAY
    assert seen[len(theirs) :] == theirs


@pytest.mark.parametrize("column", [1, np.int64(1), 1.5, True, "1", [1], 7, -1])
def test_a_kaggle_agent_is_refused_just_where_connectx_disqualifies_it(column):
    environment = kaggle_environments.make("connectx")
    environment.reset()
    is_disqualified = environment.step([column, None])[0].status != "INACTIVE"
    play = styled(lambda obs: column, parse_game("connect4"), "kaggle", None).function
    if is_disqualified:
        with pytest.raises(NoughtsError, match="Kaggle would disqualify"):
            play("." * 42)
    else:
        assert play("." * 42) == column


def test_a_kaggle_agent_may_change_what_it_is_given():
    def agent(obs, config):
        obs.mark = 7
        assert (obs["mark"], config.columns) == (7, 7)
        config.columns = 0
        return 3

    play = styled(agent, parse_game("connect4"), "kaggle", None).function
    assert [play("." * 42), play("." * 42)] == [3, 3]


def test_a_slow_kaggle_agent_is_told_so(dataset, monkeypatch):
    clock = count(step=100)
    monkeypatch.setattr(kaggle, "perf_counter", lambda: next(clock))
    result = dataset.evaluate(lambda obs: obs.board.index(0), "3x4k3-gravity", style="kaggle")
    assert "100.0 for the slowest. Kaggle would disqualify it" in result.verdict
