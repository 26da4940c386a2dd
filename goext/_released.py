"""All that exists only for the names of earlier releases: import paths, and the modules that pickles name."""

import sys
from importlib import import_module

from goext import player, playout, score

# A pickle names the module that held its class.
_MOVED_MODULES = {
    "goext.life._answers": "goext.life.solving._answers",
    "goext.life._conditions": "goext.life.problem._conditions",
    "goext.life._errors": "goext.life.problem._errors",
    "goext.life._problem": "goext.life.problem._problem",
    "goext.life._values": "goext.life.problem._values",
    "goext.playout._player": "goext.player._player",
    "goext.playout._score": "goext.score._score",
}

# Each package, with the names that it exported and the package that has them now.
_MOVED_NAMES = [(playout, ["Candidate", "Choice", "Player"], player), (playout, ["FinalScore", "final_score"], score)]


def keep_released_names() -> None:
    for old, new in _MOVED_MODULES.items():
        sys.modules[old] = import_module(new)
    for package, names, home in _MOVED_NAMES:
        vars(package).update({name: getattr(home, name) for name in names})
        vars(package)["__all__"] += names
