"""What each report shows in Chromium, from file://."""

import re

from browser import visit
from console_client import run, run_json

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


def test_both_engines_scores(arena):
    black = arena.engine('row=0 "message=depth 3 score +M5"', "name=A")
    arena.match(black, arena.engine("row=5 message=eval:-40", "name=B"))
    seen = visit(
        arena.out / "report.html",
        """seen.curves = all(".curves polyline").map((line) => [...line.points].map((p) => p.y));
        seen.keys = texts(".key");
        seen.note = texts(".note")[0];
        click(all(".curves a")[1]);
        seen.stones = cells(".stone");
        seen.programs = rows(all("table").at(-1));""",
    )
    first, second = seen["curves"]
    assert (len(first), len(second)) == (5, 4)
    assert first[0] < second[0] < 50, "both see Black ahead, and the win is at the top"
    assert "A (Black)" in seen["keys"][0]
    assert seen["note"].endswith(" ms, depth 3, score +M5")
    assert seen["stones"] == "a1 a6 b1"
    assert seen["programs"][1] == ["A", black[1][4:], arena.results()["engines"][0]["checksum"]]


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


def test_a_review(program, tmp_path):
    # Black misses the open four with its fourth move.
    careless = ";B[hh];W[aa];B[ih];W[ao];B[jh];W[oa];B[cc]"
    (tmp_path / "a.sgf").write_text("(;PB[</script><i>]PW[w]SZ[9:7]AB[aa];W[ee];B[ff])")
    (tmp_path / "b.sgf").write_text(f"(;SZ[15]{careless})")
    page = tmp_path / "review.html"
    moves = run_json(program("sente"), "review", "--nodes", 1500, tmp_path, "--html", page)
    seen = visit(
        page,
        """const look = () => [texts(".status")[0], cells(".stone"), cells(".last")];
        seen.linked = look();
        press("ArrowLeft");
        seen.back = look();
        click(all("td a").at(-1));
        seen.fault = [cells(".better"), texts("td a.current")[0], texts(".note")[0]];
        all("select")[0].selectedIndex = 0;
        all("select")[0].dispatchEvent(new Event("change"));
        seen.first = [cells(".black"), cells(".white"), texts(".stone text")];
        seen.lines = texts(".coordinate").join("");
        seen.title = texts("section p")[0];
        seen.corners = all("polyline").map((line) => line.points.length);""",
        "#game-2-3",
    )
    assert seen["linked"] == ["Move 3 of 7: Black i8", "h8 a1 i8", "i8"]
    assert seen["back"] == ["Move 2 of 7: White a1", "h8 a1", "a1"]
    assert seen["fault"][:2] == [moves[-1]["best"], "7. Black c3"]
    assert f"for Black, missed-win: {moves[-1]['best']}" in seen["fault"][2]
    assert seen["first"] == ["a1 f6", "e5", ["1", "2"]]
    assert seen["lines"] == "abcdefghi1234567"
    assert "</script><i>" in seen["title"]
    assert seen["corners"] == [2]


def test_training_curves(program, root, tmp_path):
    page, games = tmp_path / "curves.html", root / "tests/release/games.rec"
    fit = ["fit", "--epochs", 3, "--batch", 200, "--json", "--out", tmp_path / "new.net"]
    lines = run(program("sente-train"), *fit, "--curves", page, games).stdout.splitlines()
    seen = visit(page, """seen.corners = all("polyline").map((line) => line.points.length);""")
    assert len(lines) > 1
    assert seen["corners"] == [len(lines)] * 5
