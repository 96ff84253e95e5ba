"""Plays a game between two brains, and fails on anything that would forfeit it."""

import time

from brain_client import game_block, text

DRAW_AT_STONES = 200
# Gomocup's judge allows this much beyond the limit.
TOLERANCE_MS = 1000


def move_limit(config):
    """The INFO setting that pytest's options ask for, and the time after which a move is late."""
    turn_ms = config.getoption("--turn-ms")
    if turn_ms is None:
        return {"max_node": config.getoption("--nodes")}, None
    return {"timeout_turn": turn_ms}, turn_ms + TOLERANCE_MS


def scatter_opening(board, rng, count=4):
    while len(board.stones) < count:
        cell = board.width // 2 + rng.randint(-2, 2), board.height // 2 + rng.randint(-2, 2)
        if board.is_empty(cell):
            board.play(cell)


def exchange(brain, board, rounds, turn="TURN"):
    """Plays far-flung stones against the brain, and checks its answers."""
    for _ in range(rounds):
        cell = board.empty_cells()[len(board.stones) * 7]
        board.play(cell)
        board.play(brain.move("INFO time_left 170000", f"{turn} {text(cell)}"))


def play_game(board, brains, late_ms=None):
    """Plays on from the board with two started brains. Returns the winner, or None for a draw."""
    first = len(board.stones)
    while len(board.stones) < min(DRAW_AT_STONES, board.width * board.height):
        moves, mover = board.moves, board.mover
        request = game_block(moves) if len(moves) < first + 2 else [f"TURN {text(moves[-1])}"]
        asked = time.monotonic()
        cell = brains[len(moves) % 2].move(*request)
        took_ms = (time.monotonic() - asked) * 1000
        assert late_ms is None or took_ms <= late_ms, f"{took_ms:.0f} ms after {moves}"
        assert board.is_legal(cell), f"{cell} is illegal after {moves}"
        if board.wins(cell, mover):
            return mover
        missed = [other for other in board.empty_cells() if board.wins(other, mover)]
        assert not missed, f"{cell} passes up the five on {missed[0]} after {moves}"
        board.play(cell)
    return None
