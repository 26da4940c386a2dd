"""The mistakes of a game, and what is made of them: a record with comments, and problems to practise on."""

__all__: list[str] = []
