from typing import Any

from goext.graph._game import GraphGame

class Rules: ...

class PythonRules(Rules):
    def __init__(self, game: GraphGame[Any, Any]) -> None: ...
