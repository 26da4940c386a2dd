"""The 64-bit keys of positions and of local problems. They are the same in every process and every release.

The key of a local problem is `local_key ^ problem_key ^ conditions_key`.
"""

from goext.life.problem._keys import condition_key, conditions_key, local_key, position_key, problem_key

__all__ = ["condition_key", "conditions_key", "local_key", "position_key", "problem_key"]
