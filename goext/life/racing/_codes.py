"""A race in the terms of GNU Go's commands."""

from goext._types import PASS, Move
from goext.life.problem._values import Status
from goext.life.racing._race import Race


def race_codes(race: Race) -> tuple[int, int, Move]:
    """How the defense and the attack end for the side to move, and its move.

    1 is success, 2 a ko in which the opponent needs the first threat, 3 the other ko, and 0 failure. What is not proved
    is guessed, and with nothing to go on both chains are taken to live.
    """
    status, other_status, move, first_threats = race._likeliest
    kos = [3 if color is race.board.to_play else 2 for color in first_threats]
    defense = kos[0] if status is Status.KO else int(status is not Status.DEAD)
    attack = kos[-1] if other_status is Status.KO else int(other_status is Status.DEAD)
    return defense, attack, move or PASS
