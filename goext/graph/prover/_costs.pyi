from pathlib import Path

WEIGHTS: Path

class CostNetwork:
    def __init__(self, path: Path | None = None) -> None: ...
    def save(self, path: Path) -> None: ...
