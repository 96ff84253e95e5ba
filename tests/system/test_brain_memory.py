"""The peak of the process's memory stays under its cap."""

import re

import pytest
from brain_client import QUIET_OPENING, game_block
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
