from goext.life.problem._values import Claim, Proof
from goext.life.search._search import Search

def build_proof(search: Search, claim: Claim, zones: bool, most: int) -> Proof | None: ...
