"""The rules once more, sharing nothing with the engine, for the tests' referee."""

import re

RULES = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9, "caro6": 8}
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]
BLACK, WHITE = "black", "white"


def cells(pos):
    """cells("a1h8") is [(0, 0), (7, 7)]."""
    return [(ord(x) - ord("a"), int(y) - 1) for x, y in re.findall(r"([a-z])(\d+)", pos)]


def step(cell, direction, distance):
    return cell[0] + direction[0] * distance, cell[1] + direction[1] * distance


class Board:
    def __init__(self, rule="freestyle", width=15, height=None, moves=()):
        self.rule = rule
        self.width, self.height = width, height or width
        self.stones = {}
        for cell in moves:
            self.play(cell)

    @property
    def moves(self):
        return list(self.stones)

    @property
    def mover(self):
        return WHITE if len(self.stones) % 2 else BLACK

    def is_empty(self, cell):
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height and cell not in self.stones

    def empty_cells(self):
        every = ((x, y) for x in range(self.width) for y in range(self.height))
        return [cell for cell in every if cell not in self.stones]

    def cells_of(self, colour):
        return [cell for cell, owner in self.stones.items() if owner == colour]

    def play(self, cell):
        assert self.is_empty(cell), f"{cell} is not an empty cell after {self.moves}"
        self.stones[cell] = self.mover

    def run(self, cell, direction, colour):
        """The length of the run that a stone on this cell is in, and the cells at its ends."""
        low, high = -1, 1
        while self.stones.get(step(cell, direction, low)) == colour:
            low -= 1
        while self.stones.get(step(cell, direction, high)) == colour:
            high += 1
        return high - low - 1, [step(cell, direction, low), step(cell, direction, high)]

    def wins(self, cell, colour):
        is_exact = self.rule in ("standard", "caro") or (self.rule == "renju" and colour == BLACK)
        for direction in DIRECTIONS:
            length, ends = self.run(cell, direction, colour)
            is_blocked = self.rule.startswith("caro") and all(
                self.stones.get(end) in (BLACK, WHITE) for end in ends
            )
            if (length == 5 and not is_blocked) or (length > 5 and not is_exact):
                return True
        return False

    def is_foul(self, cell, colour=BLACK):
        if self.rule != "renju" or colour != BLACK or self.wins(cell, BLACK):
            return False
        self.stones[cell] = BLACK
        is_foul = (
            any(self.run(cell, direction, BLACK)[0] > 5 for direction in DIRECTIONS)
            or sum(self._fours(cell, direction) for direction in DIRECTIONS) > 1
            or sum(self._has_three(cell, direction) for direction in DIRECTIONS) > 1
        )
        del self.stones[cell]
        return is_foul

    def _completions(self, cell, direction):
        _, ends = self.run(cell, direction, BLACK)
        return sum(self.is_empty(end) and self.run(end, direction, BLACK)[0] == 5 for end in ends)

    def _is_straight_four(self, cell, direction):
        return self.run(cell, direction, BLACK)[0] == 4 and self._completions(cell, direction) == 2

    def _fours(self, cell, direction):
        return 1 if self._is_straight_four(cell, direction) else self._completions(cell, direction)

    def _has_three(self, cell, direction):
        for end in filter(self.is_empty, self.run(cell, direction, BLACK)[1]):
            self.stones[end] = BLACK
            is_straight = self._is_straight_four(cell, direction)
            del self.stones[end]
            if is_straight and not self.wins(end, BLACK) and not self.is_foul(end):
                return True
        return False

    def is_legal(self, cell):
        """With no passes, Black must foul when nothing else is left."""
        return self.is_empty(cell) and (
            not self.is_foul(cell, self.mover) or all(map(self.is_foul, self.empty_cells()))
        )
