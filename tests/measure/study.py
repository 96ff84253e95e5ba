"""Measures the study commands. These are long runs, and no part of the test suite.

python3 tests/measure/study.py review build/sente GAME...
python3 tests/measure/study.py defend build/sente [COUNT]
"""

import json
import random
import subprocess
import sys

GRADES = ["best", "good", "inaccuracy", "mistake", "blunder", "missed-win", "forbidden"]
REVIEW_NODES = 50_000


def ask(sente, *arguments, typed=""):
    command = [sente, *map(str, arguments), "--json"]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def review(sente, *games):
    """Compares reviews at the default budget and at three times it."""
    flagged = agreed = excused = 0
    for game in games:
        short = ask(sente, "review", game)
        long = ask(sente, "review", "--nodes", 3 * REVIEW_NODES, game)
        for pair in zip(short, long, strict=True):
            if pair[0]["verdict"] == "opening":
                continue
            low, high = sorted(GRADES.index(move["verdict"]) for move in pair)
            if high >= GRADES.index("mistake"):
                flagged += 1
                agreed += high - low <= 1
                rates = [(m["verdict"], m["best_win_rate"], m["win_rate"]) for m in pair]
                print(game, pair[0]["number"], *rates, flush=True)
            excused += sum(
                move["verdict"] in ("best", "good") and move["win_rate"] == 0 < move["best_win_rate"]
                for move in pair
            )
        print(f"{agreed} of {flagged} agree; {excused} losing moves called good", flush=True)


def crowded_moves(chance, side):
    """Stones near the middle, where they soon make threats."""
    middle = range(side // 2 - 3, side // 2 + 4)
    cells = [f"{chr(97 + x)}{y + 1}" for x in middle for y in middle]
    return chance.sample(cells, chance.randrange(7, 20))


def defend(sente, count=200):
    """Compares `defend` with `solve` after every legal move, on seeded threats."""
    chance = random.Random(1)
    cells = [f"{x}{y}" for x in "abcdefghijklmno" for y in range(1, 16)]
    threats = compared = wrong = unsettled = 0
    while threats < int(count):
        rule = ("freestyle", "standard", "renju", "caro")[threats % 4]
        mode = ("vct", "vcf")[threats // 4 % 2]
        flags = ("--rule", rule, "--mode", mode)
        stones = crowded_moves(chance, 15)
        moves = "".join(stones)
        answers = ask(sente, "defend", *flags, "--nodes", 5_000_000, moves)
        if not answers or not answers[0].get("threat"):
            continue
        threats += 1
        found = {defence["move"] for defence in answers[0]["defences"]}
        empty = [cell for cell in cells if cell not in stones]
        lines = "".join(f"{moves}{cell}\n" for cell in empty)
        solved = ask(sente, "solve", *flags, "--nodes", 1_000_000, "-", typed=lines)
        for cell, answer in zip(empty, solved, strict=True):
            if cell in answers[0]["unknown"] or answer.get("result") == "unknown":
                unsettled += 1
                continue
            holds = answer.get("result") == "no-win" or "five in a row" in answer.get("error", "")
            compared += 1
            if holds != (cell in found):
                wrong += 1
                print("disagree:", *flags, moves, cell, flush=True)
    print(f"{threats} threats: {wrong} of {compared} cells disagree; {unsettled} unsettled")


if __name__ == "__main__":
    {"review": review, "defend": defend}[sys.argv[1]](*sys.argv[2:])
