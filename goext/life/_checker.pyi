from goext.life._problem import Problem
from goext.life._values import Claim, Proof

def check_proof(problem: Problem, claim: Claim, proof: Proof) -> None: ...
