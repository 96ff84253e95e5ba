"""Talks to a brain as a manager does, and fails on any line that a manager would not accept."""

import contextlib
import os
import queue
import re
import subprocess
import threading
import time
from pathlib import Path

import pytest
from plain_rules import RULES

# Only a hang takes this long, even on a loaded machine under the sanitizers.
PATIENCE_S = 30
AN_HOUR_MS = 3_600_000
QUIET_OPENING = "h8i9j7"
REPORT = re.compile(
    r"MESSAGE depth (?P<depth>\d+) score (?P<score>[+-]M\d+|-?\d+) nodes (?P<nodes>\d+)"
    r" speed \d+ time (?P<time>\d+) line (?P<line>[a-v]\d+( [a-v]\d+)*)"
)


def text(cell):
    return f"{cell[0]},{cell[1]}"


def parse_cells(line):
    assert re.fullmatch(r"\d+,\d+( \d+,\d+)*", line or ""), line
    return [tuple(map(int, cell.split(","))) for cell in line.split(" ")]


def block(own=(), other=(), dead=(), command="BOARD"):
    """The lines of a block that gives the stones owner by owner."""
    fields = enumerate([own, other, dead], start=1)
    return [command, *(f"{text(cell)},{n}" for n, stones in fields for cell in stones), "DONE"]


def game_block(moves, command="BOARD"):
    """The lines of a block in playing order, where 1 marks the side to move."""
    stones = (f"{text(cell)},{1 + (len(moves) - i) % 2}" for i, cell in enumerate(moves))
    return [command, *stones, "DONE"]


class Brain:
    def __init__(self, path, line_end="\r\n"):
        self.line_end = line_end
        self.messages = []
        self.process = subprocess.Popen(
            [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self._lines = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        for line in self.process.stdout:
            self._lines.put(line.decode("ascii", "replace").rstrip("\r\n"))
        self._lines.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *lines):
        self.write("".join(line + self.line_end for line in lines).encode())

    def info(self, **settings):
        self.send(*(f"INFO {key} {value}" for key, value in settings.items()))

    def reply(self, patience_s=PATIENCE_S):
        """The next line that is not a MESSAGE, or None once the brain has exited."""
        deadline = time.monotonic() + patience_s
        while True:
            line = self._lines.get(timeout=max(deadline - time.monotonic(), 0))
            if line is None or not line.startswith("MESSAGE "):
                return line
            self.messages.append(line)

    def ask(self, *lines):
        self.send(*lines)
        return self.reply()

    def move(self, *lines):
        (cell,) = parse_cells(self.ask(*lines))
        return cell

    def start(self, rule="freestyle", size=15, **settings):
        assert self.ask(f"START {size}") == "OK"
        self.info(rule=RULES[rule], **settings)

    @property
    def report(self):
        """The fields of the last search's MESSAGE."""
        match = REPORT.fullmatch(self.messages[-1])
        assert match, self.messages[-1]
        return match

    def assert_nothing_said(self):
        count = len(self.messages)
        assert self.ask("ABOUT").startswith("name=")
        assert len(self.messages) == count

    def assert_thinking(self):
        with pytest.raises(queue.Empty):
            self.reply(patience_s=0.15)

    def finish(self):
        """Closes the input, and returns the replies that were still to come."""
        self.process.stdin.close()
        replies = list(iter(self.reply, None))
        assert self.process.wait(PATIENCE_S) == 0, replies
        return replies

    def proc_file(self, name):
        path = Path(f"/proc/{self.process.pid}/{name}")
        if not path.exists():
            pytest.skip("this system has no /proc")
        return path.read_text()

    def cpu_ms(self):
        user, system = self.proc_file("stat").rsplit(")", 1)[1].split()[11:13]
        return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")

    def is_busy(self):
        """A thread that a loaded machine keeps waiting counts as busy too."""
        before = self.cpu_ms()
        time.sleep(0.15)
        states = (
            path.read_text() for path in Path(f"/proc/{self.process.pid}/task").glob("*/stat")
        )
        is_runnable = any(state.rsplit(")", 1)[1].split()[0] == "R" for state in states)
        return is_runnable or self.cpu_ms() - before > 20

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._listener.join()
        self.process.stdout.close()
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.close()
