"""What each report shows in Chromium, from file://."""

import re

from browser import visit
from console_client import run

NAME = '</script><!--<img src=x> "連珠"'


def test_a_tournament(arena):
    faulty = arena.engine("row=0 fault=occupied after=4", f"name={NAME}")
    others = arena.engine("row=5", "name=B"), arena.engine("row=9 fault=refuse", "name=C")
    results = arena.match(faulty, *others, "-games 2")
    seen = visit(
        arena.out / "report.html",
        """[seen.standing, seen.cross, seen.forfeits] = all("table").map(rows);
        seen.title = document.title;
        seen.images = all("img").length;
        seen.bars = texts(".chart .name title");
        seen.games = texts("option");
        click(all("td a")[1]);
        seen.shown = [all("select")[0].selectedIndex, cells(".stone")];""",
    )
    ranked = sorted(results["engines"], key=lambda engine: -engine["elo"])
    assert (seen["title"], seen["images"]) == ("Round robin of 3 engines", 0)
    assert seen["bars"] == [engine["name"] for engine in ranked] == ["B", NAME, "C"]
    for row, engine in zip(seen["standing"][1:], ranked):
        assert row[:2] == [engine["name"], f"{engine['elo']:+.0f}".replace("-", "\N{MINUS SIGN}")]
        assert row[3:6] == [str(engine[key]) for key in ("wins", "draws", "losses")]
    won, lost = "+2 =0 \N{MINUS SIGN}0", "+0 =0 \N{MINUS SIGN}2"
    assert seen["cross"][2] == [NAME, lost, "", won]
    assert len(seen["games"]) == len(seen["forfeits"]) - 1 == 6
    assert seen["forfeits"][2][:2] == ["2", NAME]
    assert "is occupied" in seen["forfeits"][2][2]
    [second] = (game for game in arena.games() if game["GN"] == "2")
    assert seen["shown"] == [1, " ".join(re.findall(r"[a-z]\d+", second["moves"]))]


def test_a_sequential_test(arena):
    engines = arena.engine("row=0", f"name={NAME}"), arena.engine("row=5", "name=B")
    words = "-games 6 -repeat -openings file=openings.txt -sprt elo1=10 -out out"
    printed = arena.run("match", *engines, words).stdout.splitlines()
    seen = visit(
        arena.out / "report.html",
        """seen.title = document.title;
        seen.lines = texts("p");
        seen.corners = all("polyline")[0].points.length;""",
    )
    assert seen["title"] == f"{NAME} against B"
    assert seen["lines"][0] == f"{printed[0]}; freestyle on 15\N{MULTIPLICATION SIGN}15"
    assert printed[-1].startswith("SPRT") and printed[-1] in seen["lines"]
    assert seen["corners"] == 4


def test_training_curves(program, root, tmp_path):
    page, games = tmp_path / "curves.html", root / "tests/release/games.rec"
    fit = ["fit", "--epochs", 3, "--batch", 200, "--json", "--out", tmp_path / "new.net"]
    lines = run(program("sente-train"), *fit, "--curves", page, games).stdout.splitlines()
    seen = visit(page, """seen.corners = all("polyline").map((line) => line.points.length);""")
    assert len(lines) > 1
    assert seen["corners"] == [len(lines)] * 5
