"""Measures the study commands. These are long runs, and no part of the test suite.

python3 tests/measure/study.py review build/sente GAME...
python3 tests/measure/study.py defend build/sente [COUNT]
python3 tests/measure/study.py store build/sente build/fill-store
python3 tests/measure/study.py solver build/sente PROBLEMS.sgf
"""

import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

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
                move["verdict"] in ("best", "good")
                and move["win_rate"] == 0 < move["best_win_rate"]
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


def store(sente, fill_store):
    """Opens a million entries, and kills a writer 100 times."""
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        large, small, lines = (Path(folder, name) for name in ("large", "small", "lines.txt"))
        subprocess.run([fill_store, large, "1000000"], check=True)
        command = [sente, "analyze", "--db", large, "--nodes", "1", "h8"]
        used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2]
        print(
            f"{large.stat().st_size / 1e6:.0f} MB open in {used.ru_utime + used.ru_stime:.2f} s",
            f"of CPU and {used.ru_maxrss / 1024:.0f} MB",
        )
        flags = ("--db", small, "--nodes", "300", "--top", "1")
        finished = []
        for _ in range(100):
            positions = ["".join(crowded_moves(chance, 15)[:6]) for _ in range(1000)]
            lines.write_text("\n".join(positions))
            command = [sente, "analyze", *flags, "--json", lines]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            with subprocess.Popen(command, **pipes) as writer:
                time.sleep(chance.uniform(0, 0.2))
                writer.kill()
                answers = map(json.loads, writer.stdout.read().split(b"\n")[:-1])
                finished += [moves for moves, each in zip(positions, answers) if each["depth"]]
        known = sum(
            each["from_db"]
            for each in ask(sente, "analyze", *flags, "-", typed="\n".join(finished))
        )
        print(f"After 100 kills, {known} of {len(finished)} finished entries are there")


def solver(sente, problems):
    """Counts the wins that take at most a second of CPU each, and checks their proofs."""
    quick = valid = 0
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof.sgf")
        for problem in re.split(r"(?=\(;)", Path(problems).read_text())[1:]:
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            flags = ("--nodes", 15_000_000, "--memory", 128)
            [answer] = ask(sente, "solve", *flags, "--proof", proof, "-", typed=problem)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            if answer["result"] == "win" and seconds <= 1:
                quick += 1
                valid += ask(sente, "verify", proof)[0]["valid"]
            else:
                print(answer["result"], answer["nodes"], f"{seconds:.2f} s", flush=True)
    print(f"{quick} wins within a second, with {valid} valid proofs")


if __name__ == "__main__":
    {"review": review, "defend": defend, "store": store, "solver": solver}[sys.argv[1]](
        *sys.argv[2:]
    )
