from collections.abc import Sequence

from goext.life.problem._values import Claim
from goext.life.search._search import Search

def main_line(search: Search, claim: Claim, line: Sequence[int], node_limit: int) -> list[tuple[int, bool]]: ...
