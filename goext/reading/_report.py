"""What a survey says about one string."""

import enum
from typing import NamedTuple

from goext._outcome import Outcome
from goext._question import Reading
from goext._string import String


class Verdict(enum.Enum):
    """The tactical state of a string, whoever is to play."""

    SAFE = "safe"  # no capture within the horizon
    CRITICAL = "critical"  # it can be captured and it can be saved, perhaps by ko
    DEAD = "dead"  # it can be captured, and not saved
    UNKNOWN = "unknown"  # the node limit was reached

    def __repr__(self) -> str:
        return f"Verdict.{self.name}"

    def __str__(self) -> str:
        return self.value


class StringReport(NamedTuple):
    """A string with its verdict and its two readings. A safe string's defence is WIN by PASS."""

    string: String
    verdict: Verdict
    attack: Reading
    defense: Reading


def report(string: String, attack: Reading, defense: Reading) -> StringReport:
    if attack.outcome is Outcome.FAIL:
        verdict = Verdict.SAFE
    elif defense.outcome is Outcome.FAIL:
        verdict = Verdict.DEAD
    elif Outcome.UNKNOWN in (attack.outcome, defense.outcome):
        verdict = Verdict.UNKNOWN
    else:
        verdict = Verdict.CRITICAL
    return StringReport(string, verdict, attack, defense)
