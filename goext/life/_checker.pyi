from goext.life._problem import Problem
from goext.life._values import Claim

def check_proof(problem: Problem, claim: Claim, proof: list[tuple[int, ...]]) -> None: ...
