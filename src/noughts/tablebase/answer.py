"""The answer to a probe: the keys of `positions`, the moves, and what is unsettled."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from noughts.errors import NoughtsError
from noughts.games.game import FREE, SWAP, Game, Position, Trait
from noughts.games.reach import MAX_STEPS
from noughts.games.rules import IN_PLAY, OUTCOMES
from noughts.store.opening import explaining_damage
from noughts.tablebase.computed import Solvers
from noughts.tablebase.findings import Findings, Prospects
from noughts.tablebase.holdings import Holdings
from noughts.tablebase.recorded import recorded_values, sampled_results
from noughts.tablebase.tabled import Tables, stored_rows

Answer = dict[str, Any]

_NOT_SHOWN_REACHABLE = (
    f"{MAX_STEPS:,} steps back neither found an order of moves nor ruled one out;"
    " give the moves instead"
)


class Question(NamedTuple):
    game: Game
    board: str
    played: Position | None = None  # if moves were given, where they lead
    labels: Sequence[str] = ()  # if a picture was given, what stands on each cell
    mover: int | None = None  # if it was stated
    swapped: bool = False  # whether O began, and so has become X


@explaining_damage()
def answer_to(
    holdings: Holdings,
    question: Question,
    sent_to: int | None,
    with_line: bool = False,
    state: str | None = None,
) -> Answer:
    game, fitting = question.game, _as_stated(question, _fitting(holdings, question))
    sent_to = _chosen_sending(game, sorted({position.sent_to for position in fitting}), sent_to)
    states = [position.state for position in fitting if position.sent_to == sent_to]
    position = Position(question.board, sent_to, _chosen_state(game, states, state))
    if holdings.is_solved(game):
        source: Tables | Solvers = Tables(holdings, game)
    else:
        source = Solvers(game, holdings.limits, lambda: recorded_values(holdings, game))
    findings = source.findings(position)
    if not fitting[position]:
        findings.unsettled["reachable"] = _NOT_SHOWN_REACHABLE
    answer = _as_answer(game, position, findings)
    answer["swapped"] = question.swapped
    lacks_odds = position.ply <= 1 and findings.unsettled.keys() & {"odds", "move_odds"}
    sampled = sampled_results(holdings, game) if lacks_odds else {}
    answer["sampled"] = sampled.get(position) if answer["p_draw"] is None else None
    for move in answer["moves"]:
        child = Position(move["next_board"], move["next_sent_to"], move["next_state"])
        move["sampled"] = sampled.get(child) if move["p_draw"] is None else None
    if with_line:
        answer["line"], met = [], {position}
        while findings.here.value is not None and game.outcome(position) == IN_PLAY:
            if (cell := source.best_move(position)) is None:
                break
            mover, position = OUTCOMES[game.mover(position)], game.play(position, cell)
            answer["line"].append({"to_move": mover, "cell": cell, **_leads_to(position)})
            if position in met:
                findings.unsettled["line"] = "it never ends, and is shown until a position repeats"
                return answer
            met.add(position)
        if game.outcome(position) == IN_PLAY:
            reason = f"search found no best move; limits.nodes is {holdings.limits['nodes']:,}"
            findings.unsettled["line"] = reason
    return answer


def _fitting(holdings: Holdings, question: Question) -> dict[Position, bool]:
    """Each position that can have the board, and whether play is certain to reach it."""
    game, board, played, *_ = question
    if played:
        return {played: True}
    if not (fault := game.fault(board)):
        if holdings.is_solved(game):
            found = dict.fromkeys(sorted(stored_rows(holdings, game, [board])), True)
        elif game.notes:
            raise NoughtsError(
                f"A board does not say all of a position of {game.name}. Give the moves with"
                " --moves, or nothing for the start."
            )
        else:
            found = {Position(board, at): sure for at, sure in game.sendings_of(board).items()}
        if found:
            return found
    swapped, fix = board.translate(SWAP), "Check the board, and --game."
    if not (game.notes or game.fault(swapped)) and any(game.sendings_of(swapped).values()):
        fix = f"If O began, say whose turn it is with --to-move, or swap the marks: {swapped}"
    cause = fault or "no order of these moves keeps to the rules"
    raise NoughtsError(f"Play cannot reach {board} in {game.name}: {cause}. {fix}")


def _as_stated(question: Question, fitting: dict[Position, bool]) -> dict[Position, bool]:
    game, drawn = (
        question.game,
        {label for label in enumerate(question.labels) if label[1][0] in "XO"},
    )
    for position in list(fitting):
        has_turn = question.mover in (None, game.mover(position)) or not game.legal_moves(position)
        if not (has_turn and drawn <= set(enumerate(game.labels(position)))):
            del fitting[position]
    if not fitting:
        raise NoughtsError(
            f"No position of {game.name} has {question.board} with that player to move, or with"
            " marks of those ages. Check the board, and --to-move."
        )
    return fitting


def _chosen_sending(game: Game, possible: list[int], given: int | None) -> int:
    if given is None and len(possible) == 1:
        return possible[0]
    if given in possible:
        return given
    if not game.sends:
        raise NoughtsError(f"--sent-to is for super games, and {game.name} is none. Leave it out.")
    choices = " or ".join("-1 (any open field)" if at == FREE else str(at) for at in possible)
    if given is None:
        raise NoughtsError(
            f"The board does not say which field the next move is sent to. Add --sent-to {choices}."
        )
    raise NoughtsError(f"Play cannot reach this board with --sent-to {given}. It can be {choices}.")


def _chosen_state(game: Game, possible: list[str], given: str | None) -> str:
    if given is None and len(possible) == 1:
        return possible[0]
    for state in possible if given is not None else ():
        if re.findall(r"\b0*(\d+)", state) == re.findall(r"\b0*(\d+)", str(given)):
            return state
    if not game.notes:
        raise NoughtsError(f"A position of {game.name} has no state. Leave out --state.")
    cause = "The board fits several positions" if given is None else "No position has that state"
    raise NoughtsError(
        f"{cause}. Give the moves with --moves, or the marked cells from the oldest, such as"
        f" --state '{possible[0]}'."
    )


def _as_answer(game: Game, position: Position, findings: Findings) -> Answer:
    ended, (form, images), here = game.outcome(position), game.canonical(position), findings.here
    moves = [(move, findings.after[move]) for move in findings.best_first(game.mover(position))]
    return {
        "game": game.name,
        "board": position.board,
        "sent_to": position.sent_to,
        "ply": position.ply if Trait.ONE_MARK_A_PLY in game.traits else findings.ply,
        "to_move": OUTCOMES[game.mover(position)] if ended == IN_PLAY else None,
        "outcome": None if ended == IN_PLAY else OUTCOMES[ended],
        "canonical_board": form.board,
        "canonical_sent_to": form.sent_to,
        "orbit_size": images,
        "value": here.value,
        "plies_left": here.plies_left,
        "paths": findings.paths,
        **_by_outcome("{}_sequences", here.sequences),
        "p_reach": findings.p_reach,
        **_odds(here),
        **_by_outcome("{}_numerator", here.numerators),
        "denominator": sum(here.numerators) if here.numerators else None,
        "state": position.state,
        "canonical_state": form.state,
        "moves": [_move(game.play(position, cell), cell, after, here) for cell, after in moves],
        "unsettled": findings.unsettled,
    }


def _move(child: Position, cell: int, after: Prospects, here: Prospects) -> Answer:
    return {
        "cell": cell,
        **_leads_to(child),
        "value": after.value,
        "plies_left": after.plies_left,
        "keeps_value": None if None in (after.value, here.value) else after.value == here.value,
        **_odds(after),
    }


def _leads_to(child: Position) -> Answer:
    return {"next_board": child.board, "next_sent_to": child.sent_to, "next_state": child.state}


def _odds(prospects: Prospects) -> Answer:
    odds = prospects.odds
    rounded = [float(chance) for chance in odds] if odds else prospects.rounded
    exact = [str(chance) for chance in odds] if odds else None
    return _by_outcome("p_{}", rounded) | _by_outcome("p_{}_exact", exact)


def _by_outcome(pattern: str, figures: list[Any] | None) -> Answer:
    return {pattern.format(name): figures and figures[at] for at, name in enumerate(OUTCOMES)}


def columns_of(game: Game, of_line: bool) -> tuple[list[str], list[str]]:
    """For CSV: the keys of an answer, and of each of its moves or steps."""
    step = ["to_move", "cell", *_leads_to(game.start)]
    names = step if of_line else list(_move(game.start, 0, Prospects(), Prospects()))
    if game.notes:
        return ["game", "board", "sent_to", "state"], names
    return ["game", "board", "sent_to"], [name for name in names if name != "next_state"]
