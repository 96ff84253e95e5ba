"""The reports as files. What they show is tested in delivery/test_reports_in_a_browser.py."""

import json
import re

import pytest
from console_client import run

KINDS = ["tournament", "review", "training"]
PAGES_OF_THE_FIRST_RELEASE = {
    "tournament": "finished/report.html",
    "review": "review.html",
    "training": "curves.html",
}


@pytest.fixture
def write_report(program, arena, root, tmp_path):
    """write_report("review") writes out/report.html as that kind of report."""
    page = arena.out / "report.html"
    fit = ["fit", "--epochs", 1, "--out", tmp_path / "new.net", root / "tests/release/games.rec"]

    def write(kind, status=0):
        if kind == "tournament":
            arena.run("match", arena.engine(), arena.engine(), "-games 1 -out out", status=status)
        elif kind == "review":
            run(program("sente"), "review", "--nodes", 50, "--html", page, "h8", status=status)
        else:
            run(program("sente-train"), *fit, "--curves", page, status=status)
        return page

    # The arena would refuse any page in a folder that does not hold its tournament.
    write("tournament").unlink()
    return write


def data_of(page):
    lines = re.search(r'id="sente-report">(.*?)</script>', page.read_text("utf-8"), re.DOTALL)[1]
    assert "<" not in lines
    return [json.loads(line) for line in lines.splitlines()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_report_is_one_file_and_replaces_only_its_own_kind(write_report, kind):
    page = write_report(kind)
    assert data_of(page)[0]["kind"] == kind
    assert not re.search(r"\b(src|href)=|url\(|^import ", page.read_text("utf-8"), re.MULTILINE)
    before = page.read_bytes()
    for other in set(KINDS) - {kind}:
        assert write_report(other, status=1).read_bytes() == before
    write_report(kind)


@pytest.mark.parametrize("kind", KINDS)
def test_a_page_of_the_first_release_is_still_ours(write_report, arena, root, kind):
    before = (root / "tests/release" / PAGES_OF_THE_FIRST_RELEASE[kind]).read_bytes()
    (arena.out / "report.html").write_bytes(before)
    for other in set(KINDS) - {kind}:
        assert write_report(other, status=1).read_bytes() == before
    assert data_of(write_report(kind))[0]["kind"] == kind


def test_a_review_of_a_folder_passes_over_what_is_no_game(program, tmp_path):
    (tmp_path / "a.sgf").write_text("(;PB[</script><i>]PW[w]SZ[9:7]AB[aa];W[ee];B[ff])")
    (tmp_path / "b.PSQ").write_text("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n1,1,0\n")
    (tmp_path / "c.sgf").write_text("(;B[hh]")
    (tmp_path / "notes.txt").write_text("not a game")
    page = tmp_path / "review.html"
    flags = ("--nodes", 300, "--json", "--html", page)
    printed = run(program("sente"), "review", *flags, tmp_path, status=1).stdout.splitlines()
    moves = [json.loads(line).get("move") for line in printed]
    assert moves == ["e5", "f6", "h8", "i9", "a1", None]
    _, first, second = data_of(page)
    assert (first["setup"], first["moves"], second["moves"]) == ("Ba1", "We5Bf6", "Bh8Wi9Ba1")
    assert "</script><i>" in first["title"]
