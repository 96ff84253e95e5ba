"""Starts programs that were built for another system."""

import os
import shlex

import pytest


def wine():
    """The words that go before a Windows program."""
    if "SENTE_WINE_READY" not in os.environ:
        pytest.fail("run this through scripts/with-wine", pytrace=False)
    return ["wine"]


def launcher(path, *words):
    """Writes a script that becomes this command, keeping its process id, and returns its path."""
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    path.chmod(0o755)
    return str(path)
