"""The mistakes of a game, and what is made of them: a record with comments, and problems to practise on."""

from goext.review._annotate import annotate
from goext.review._find import find_mistakes
from goext.review._mistake import Mistake, MistakeKind
from goext.review._problems import pose_problems

__all__ = ["Mistake", "MistakeKind", "annotate", "find_mistakes", "pose_problems"]
