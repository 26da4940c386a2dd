"""Life and death by brute force: every position of a region, on the plain Board, with no lemma but Benson's."""

from collections import defaultdict

from goext import PASS, Board, Color, Point, Rules, Status, unconditional_life

THREATS = 2


def random_enclosure(dice, empties=5):
    """A white group in a corner or on a side, inside a black wall. Returns the board, the target and the region."""
    while True:
        left, width, height = dice.choice([(0, 4, 2), (0, 5, 2), (0, 6, 2), (0, 3, 3), (0, 4, 3), (2, 5, 2)])
        board = Board(9, 5, rules=Rules(suicide=dice.random() < 0.15))
        region = [Point(row, left + col) for row in range(height) for col in range(width)]
        wall = {near for point in region for near in board.neighbors(point)} - set(region)
        rim = [point for point in region if wall & set(board.neighbors(point))]
        stones = sorted(region, key=lambda point: dice.random() - 0.85 * (point in rim))[: len(region) - empties]
        black = [point for point in stones if dice.random() < (0.1 if point in rim else 0.6)]
        white = [point for point in stones if point not in black]
        try:
            board.setup([*wall, *black], white, to_play=dice.choice(list(Color)))
        except ValueError:
            continue
        target = max(board.strings(Color.WHITE), key=lambda string: len(string.stones), default=None)
        if (
            target
            and len(region) - len(target.stones) <= max(empties + 1, 6)
            and set(white + black) <= set(board.stones())
        ):
            return board, target.point, region


class BruteForce:
    def __init__(self, board, target, region, rival=None):
        """The capture of `rival`, a stone of the attacker's, saves the target."""
        self.defender, self.mover = board[target], board.to_play
        self.root, self.moves, self.ends = self.name(board), {}, {}
        todo = [board]
        while todo:
            here = todo.pop()
            name = self.name(here)
            if name in self.moves:
                continue
            self.moves[name] = []
            if here[target] is None or (rival and not here[rival]) or target in unconditional_life(here, self.defender):
                self.ends[name] = self.defender.opponent if here[target] is None else self.defender
                continue
            for move in [*region, PASS]:
                after = here.copy()
                if move == here.ko:
                    after.play(PASS)
                    after.play(PASS)
                if after.is_legal(move):
                    after.play(move)
                    self.moves[name].append((move, self.name(after)))
                    todo.append(after)

    @staticmethod
    def name(board):
        return board.hash, board.to_play, board.ko

    def successors(self, state, seeker):
        """A state is a position, the seeker's threats (the other side's if negative), and whether it just waited."""
        name, threats, waited = state
        _, color, ko = name
        sign = 1 if color is seeker else -1
        for move, after in self.moves[name]:
            if move is PASS:
                yield move, (after, max(threats, 0) if waited else threats, color is seeker and ko is None)
            elif move != ko:
                yield move, (after, threats, False)
            elif threats * sign > 0:
                yield move, (after, threats - sign, False)

    def winning_moves(self, seeker, threats):
        """The first moves that win the game in which `seeker` has to reach its end, and endless play loses for it."""
        start = (self.root, threats, False)
        parents, needs, todo = defaultdict(list), {}, [start]
        while todo:
            state = todo.pop()
            if state not in needs:
                children = [child for _, child in self.successors(state, seeker)]
                needs[state] = 1 if state[0][1] is seeker else len(children)
                todo += children
                for child in children:
                    parents[child].append(state)
        won = [state for state in needs if self.ends.get(state[0]) is seeker]
        for state in won:
            for parent in parents[state]:
                needs[parent] -= 1
                if needs[parent] == 0:
                    won.append(parent)
        won = set(won)
        return {move for move, child in self.successors(start, seeker) if (child in won) == (self.mover is seeker)}

    def solve(self):
        """The status, who needs the first threat, and all the moves that reach that result."""
        attacker, defender = self.defender.opponent, self.defender
        if self.root in self.ends:
            return Status.ALIVE, None, set()
        kos = range(1 - THREATS, THREATS + 1)
        if self.mover is attacker:
            rungs = [(Status.DEAD, attacker, -THREATS), *((Status.KO, attacker, threats) for threats in kos)]
            rungs.append((Status.SEKI, defender, -THREATS))
        else:
            rungs = [(Status.ALIVE, defender, -THREATS), (Status.SEKI, attacker, THREATS)]
            rungs += [(Status.KO, attacker, -threats) for threats in kos]
        for status, seeker, threats in rungs:
            if moves := self.winning_moves(seeker, threats):
                needy = attacker if threats > 0 or (threats == 0 and self.mover is defender) else defender
                return status, needy if status is Status.KO else None, moves
        return Status.ALIVE if self.mover is attacker else Status.DEAD, None, set()
