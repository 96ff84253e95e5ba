"""The process's memory stays under its cap, and does not grow from game to game."""

import os
import random
import re

import pytest
from brain_client import QUIET_OPENING, game_block, text
from plain_rules import RULES, cells

SMALLEST_CAP = 70_000_000


@pytest.fixture(autouse=True)
def _without_sanitizers(is_sanitized):
    if is_sanitized:
        pytest.skip("the sanitizers' own memory would be counted")


def resident_bytes(brain, figure):
    return int(re.search(rf"{figure}:\s*(\d+) kB", brain.proc_file("status"))[1]) * 1024


def peak_bytes(brain):
    return resident_bytes(brain, "VmHWM")


def touch_the_table(brain):
    """Only a search with no end in sight gets the largest table."""
    brain.send("INFO timeout_turn 3600000", *game_block(cells(QUIET_OPENING)))
    brain.assert_thinking()
    brain.move("YXSTOP")


def test_the_cap_holds_through_resizes_rules_and_threads(brain):
    brain.start(max_memory=SMALLEST_CAP)
    sizes_kib = [1 << 22, 20_000, 0, 1024, 1 << 22]
    for rule, kib, threads in zip(RULES.values(), sizes_kib, [1, 1, 64, 2, 1]):
        brain.info(rule=rule, hash_size=kib, thread_num=threads)
        touch_the_table(brain)
    assert peak_bytes(brain) < SMALLEST_CAP


def test_the_old_table_goes_before_the_new_one_comes(brain):
    brain.start()
    for cap in [170_000_000, 180_000_000]:
        brain.info(max_memory=cap)
        touch_the_table(brain)
        assert peak_bytes(brain) < cap


def test_a_fast_game_after_a_slow_one_gets_a_small_table(brain):
    brain.start()
    touch_the_table(brain)
    brain.start(timeout_turn=30)
    brain.move(*game_block(cells(QUIET_OPENING)))
    assert resident_bytes(brain, "VmRSS") < 36 << 20


def test_an_endless_line_takes_no_memory(brain):
    brain.start(max_memory=SMALLEST_CAP)
    for _ in range(100):
        brain.write(b"x" * 1_000_000)
    assert brain.reply().startswith("UNKNOWN overlong line")
    brain.send("")
    brain.assert_nothing_said()
    assert peak_bytes(brain) < SMALLEST_CAP


def play_a_short_game(brain, number, chance):
    """Against scattered stones, to a five or to the brain's eighth move."""
    rule = list(RULES.values())[number // 4 % len(RULES)]
    width = 5 + number // 2 % 18
    height = 5 + number // 2 * 7 % 18 if number % 4 >= 2 else width
    start = f"START {width}" if width == height else f"RECTSTART {width},{height}"
    assert brain.ask("RESTART" if number % 2 else start) == "OK"
    brain.info(rule=rule, thread_num=1 + (number % 10 == 0), pondering=int(number % 25 == 0))
    empty = [(x, y) for x in range(width) for y in range(height)]
    chance.shuffle(empty)
    request = game_block([empty.pop() for _ in range(number % 3)])
    for _ in range(8):
        empty.remove(brain.move(*request))
        if brain.report["score"] == "+M1":
            break
        request = [f"TURN {text(empty.pop())}"]


def holdings(brain):
    brain.assert_nothing_said()
    process = f"/proc/{brain.process.pid}"
    return {
        "resident": resident_bytes(brain, "VmRSS"),
        "mapped": resident_bytes(brain, "VmSize"),
        "handles": len(os.listdir(f"{process}/fd")),
        "threads": len(os.listdir(f"{process}/task")),
    }


def test_a_thousand_games_leave_the_process_as_it_was(brain):
    """The same games come first, to touch every page that they need."""
    brain.start(max_memory=SMALLEST_CAP, max_node=30)
    figures = []
    for rounds in (1, 5):
        for _ in range(rounds):
            chance = random.Random(1)
            for number in range(200):
                play_a_short_game(brain, number, chance)
        figures.append(holdings(brain))
    before, after = figures
    print(f"\nafter 200 games: {before}\nafter 1,000 more: {after}")
    assert (after["handles"], after["threads"]) == (before["handles"], before["threads"])
    assert after["resident"] - before["resident"] <= 256 << 10
    assert after["mapped"] - before["mapped"] <= 256 << 10
