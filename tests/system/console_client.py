"""Runs `sente` as a script would, and as a person at a terminal would."""

import json
import os
import re
import select
import subprocess
import time

PATIENCE_S = 60
PEOPLE = ("--black", "human", "--white", "human")
BLACK_WINS = ["a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4", "a5"]


def run(command, *arguments, typed="", status=0, cwd=None):
    done = subprocess.run(
        [command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_S,
        cwd=cwd,
        check=False,
    )
    assert done.returncode == status, done.stderr
    return done


def run_json(command, *arguments, **options):
    lines = run(command, *arguments, "--json", **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def sgf_moves(text):
    """The moves of an SGF game, as "h8"."""
    return [f"{x}{ord(y) - 96}" for x, y in re.findall(r";[BW]\[(\w)(\w)\]", text)]


class Terminal:
    """A program on a pseudo-terminal, driven from one "> " prompt to the next."""

    def __init__(self, command, *arguments, no_color=""):
        self.screen, device = os.openpty()
        self.process = subprocess.Popen(
            [command, *map(str, arguments)],
            stdin=device,
            stdout=device,
            stderr=device,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color},
        )
        os.close(device)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def read(self):
        """All that is printed up to the next prompt, or the end."""
        deadline = time.monotonic() + PATIENCE_S
        seen = b""
        while not seen.endswith(b"> "):
            ready = select.select([self.screen], [], [], max(deadline - time.monotonic(), 0))[0]
            assert ready, seen
            try:
                more = os.read(self.screen, 65536)
            except OSError:
                break
            if not more:
                break
            seen += more
        return seen.decode()

    def type(self, line):
        os.write(self.screen, line.encode() + b"\n")
        return self.read()
