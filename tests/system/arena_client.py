"""Runs sente-arena with mock brains, and reads what it leaves."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

TIMEOUT = 120
OPENINGS = "c4d8e6\nc5d8\nc6d8e6\nc7d8e6\nc8d8e7\n"


class Arena:
    def __init__(self, path, mock, folder):
        self.path, self.mock = path, mock
        self.folder = folder
        self.timeout = TIMEOUT
        self.out = folder / "out"
        (folder / "openings.txt").write_text(OPENINGS)

    def mock_command(self, arguments=""):
        return f'"{self.mock}" {arguments}'

    def engine(self, arguments="", *settings):
        return ["-engine", "cmd=" + self.mock_command(arguments), *settings]

    def line(self, *parts):
        """Lists are taken as they are, and strings split at spaces."""
        words = (part if isinstance(part, list) else part.split() for part in parts)
        return [self.path, *(str(word) for part in words for word in part)]

    def run(self, *parts, status=0, **options):
        done = subprocess.run(
            self.line(*parts),
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=self.timeout,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    def launch(self, *parts):
        return subprocess.Popen(
            self.line(*parts),
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            preexec_fn=heed_interrupts if os.name == "posix" else None,
        )

    def match(self, *parts, out="out"):
        self.run("match", *parts, f"-out {out}")
        return self.results(out)

    def results(self, out="out"):
        return json.loads((self.folder / out / "results.json").read_text())

    def games(self, name="out/games.sgf"):
        return read_games((self.folder / name).read_text())


def heed_interrupts():
    """A suite run in the background ignores SIGINT, and the arena would inherit that."""
    for interrupt in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interrupt, signal.SIG_DFL)


def read_games(text):
    """Each game's root properties, with its moves as a pos string under "moves"."""
    games = []
    for name, value in re.findall(r"([A-Z]+)\[((?:[^\]\\]|\\.)*)\]", text):
        if name == "FF":
            games.append({"moves": ""})
        elif name in ("B", "W"):
            games[-1]["moves"] += f"{value[0]}{ord(value[1]) - ord('a') + 1}"
        else:
            games[-1][name] = re.sub(r"\\(.)", r"\1", value)
    return games


def essence(games):
    """What must not depend on how a tournament was run."""
    return sorted((int(g["GN"]), g["RO"], g["PB"], g["PW"], g["RE"], g["moves"]) for g in games)


def record(engine):
    return engine["wins"], engine["draws"], engine["losses"]


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT / 2
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False
