from typing import final

from goext.graph._lemmas import Lemmas
from goext.graph.prover._costs import CostNetwork

@final
class Prover:
    def __init__(self, lemmas: Lemmas, network: CostNetwork) -> None: ...
    @property
    def nodes(self) -> int: ...
    def prove(self, state: bytes, attacker: int, nodes: int) -> float: ...
