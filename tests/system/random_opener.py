"""A brain that takes its opening turns by lot, and leaves the moves to another.

random_opener.py BRAIN [COMMAND=ANSWER...]: the answers, with _ for a space, replace the lot.
"""

import itertools
import random
import re
import subprocess
import sys

SIDE = 15
CENTRE = SIDE // 2
CELLS = list(itertools.product(range(SIDE), repeat=2))
STEP = re.compile(r"((?:SWAP2?|SWAP1ST|(?:LONG)?PRO)BOARD|[A-Z]+STEP\d) ?(\d*)")
KEEPS = {"RIFSTEP5", "YAMAGUCHISTEP5", "SOOSYRVSTEP6", "TARAGUCHISTEP4"}
ANSWERED = {"ABOUT", "START", "RESTART", "BEGIN", "TURN", "DONE"}
rng = random.Random(1)


def shape(stones):
    """The same for stones that are turned, mirrored or shifted."""
    views = []
    for turns, across, down in itertools.product((False, True), (1, -1), (1, -1)):
        seen = [(y * across, x * down) if turns else (x * across, y * down) for x, y in stones]
        left, top = min(x for x, _ in seen), min(y for _, y in seen)
        views.append(sorted((i % 2, x - left, y - top) for i, (x, y) in enumerate(seen)))
    return tuple(min(views))


def place(stones, *radii, beyond=-1):
    new = []
    for radius in radii:
        ring = [c for c in CELLS if beyond < max(abs(c[0] - CENTRE), abs(c[1] - CENTRE)) <= radius]
        new.append(rng.choice([cell for cell in ring if cell not in stones + new]))
    return new


def offer(stones, count):
    offers = {}
    while len(offers) < count:
        (cell,) = place(stones, CENTRE)
        offers.setdefault(shape([*stones, cell]), cell)
    return list(offers.values())


def answers(command, number, stones):
    """One legal answer for each action that the step allows."""
    count, swap, one = len(stones), ["SWAP"], place(stones, CENTRE)
    if "PROBOARD" in command:
        beyond = -1 if count < 2 else 3 if "LONG" in command else 2
        return [place(stones, CENTRE if count else 0, beyond=beyond)]
    if "BOARD" in command:
        if count == 0:
            return [place(stones, *[CENTRE] * (1 if "1ST" in command else 3))]
        adds = command == "SWAP2BOARD" and count == 3
        return [swap, one, *([place(stones, CENTRE, CENTRE)] if adds else [])]
    rule, step = command[: -len("STEP1")], int(command[-1])
    if rule == "TARAGUCHI":
        move = place(stones, count if count < 5 else CENTRE)
        tens = [offer(stones, number)] if count == 4 else []
        return [[move], [swap, move, *tens], tens][step - 1]
    declared = [rng.randint(1, 8)]
    if step == 1:
        return [place(stones, 0, 1, 2) + (declared if rule == "YAMAGUCHI" else [])]
    move = one + (declared if rule == "SOOSYRV" else []) if count == 3 else offer(stones, number)
    return [swap, move] if step == 2 or command == "SOOSYRVSTEP4" else [move]


def cells_of(line):
    return [tuple(map(int, cell.split(","))) for cell in line.split()]


def ends_with_a_move(command, stones, answer):
    """The move that tells a last choice of White belongs to free play, and is not left to lot."""
    is_last = command.startswith("SWAP") or len(stones) == 5
    return is_last and stones and len(answer) == 1 and answer != ["SWAP"]


class Brain:
    def __init__(self, path):
        self.process = subprocess.Popen(
            [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def tell(self, *lines):
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def answer(self):
        return next(line for line in self.process.stdout if not line.startswith("MESSAGE")).strip()

    def move(self, stones):
        owned = (f"{x},{y},{1 + (len(stones) - i) % 2}" for i, (x, y) in enumerate(stones))
        self.tell("BOARD", *owned, "DONE")
        return cells_of(self.answer())[0]


def main():
    brain = Brain(sys.argv[1])
    scripted = dict(argument.replace("_", " ").split("=") for argument in sys.argv[2:])
    lines = (line.strip() for line in sys.stdin)
    for line in lines:
        step = STEP.fullmatch(line)
        if not step:
            brain.tell(line)
            if line.split(" ")[0] in ANSWERED:
                print(brain.answer(), flush=True)
            continue
        command = step[1]
        stones = cells_of(" ".join(iter(lambda: next(lines), "DONE")))
        offers = cells_of(next(lines)) if command in KEEPS else None
        if command in scripted:
            print(scripted[command], flush=True)
            continue
        answer = rng.choice(offers or answers(command, int(step[2] or 2), stones))
        if offers:
            answer = [answer, brain.move([*stones, answer])]
        elif ends_with_a_move(command, stones, answer):
            answer = [brain.move(stones)]
        print(*(f"{w[0]},{w[1]}" if isinstance(w, tuple) else w for w in answer), flush=True)


if __name__ == "__main__":
    main()
