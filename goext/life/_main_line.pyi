from collections.abc import Sequence

from goext.life._search import Search
from goext.life._values import Claim

def main_line(search: Search, claim: Claim, line: Sequence[int], node_limit: int) -> list[tuple[int, bool]]: ...
