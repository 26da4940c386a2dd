"""The mistakes of a game, and what is made of them: a record with comments, and problems to practise on."""

from goext.review._find import find_mistakes
from goext.review._mistake import Mistake, MistakeKind

__all__ = ["Mistake", "MistakeKind", "find_mistakes"]
