"""What all commands of `sente` share: help, options, and the reading of positions."""

import os
import re
import shlex
import statistics
import subprocess

import pytest
from console_client import Terminal, run, run_json

QUICK = ("--depth", 1, "--top", 1, "--memory", 1)


@pytest.fixture
def sente(program):
    return program("sente")


def test_every_command_has_help_with_an_example(sente):
    examples = re.findall(r"^ +(sente .*)$", run(sente, "--help").stdout, re.M)
    assert {"analyze", "review", "play"} <= {shlex.split(line)[1] for line in examples}
    for example in examples:
        text = run(sente, shlex.split(example)[1], "--help").stdout
        assert example in text
        assert all(flag in text.split("Example")[0] for flag in re.findall(r"--\w+", example))
    assert re.fullmatch(r"sente \d+\.\d+\.\d+\n", run(sente, "--version").stdout)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Usage"),
        ("analyse h8", "unknown command 'analyse'"),
        ("analyze", "give moves"),
        ("analyze --tops 3 h8", "unknown option --tops"),
        ("analyze h8 --top", "--top needs a value"),
        ("analyze --top=0 h8", "from 1 to 484"),
        ("analyze --time 1x h8", "whole number"),
        ("analyze --all=1 h8", "takes no value"),
        ("analyze --all --top 2 h8", "not both"),
        ("analyze --rule 2 h8", "unknown rule"),
        ("analyze --size 23 h8", "from 5 to 22"),
        ("review --html a.psq b.psq", "not a game"),
        ("play --black robot", "human|engine"),
        ("play --opening sakata", "unknown opening rule"),
        ("play --opening longpro --size 7", "at least 9x9"),
        ("play --opening rif --swap2", "not both"),
        ("analyze --evaluator shapes --weights a.bin h8", "--weights needs"),
        ("bench --rule renju", "--rule and --size need --positions"),
        ("play --black engine --second-level 3", "--second-level needs"),
        ("play --level 2 --second-level 3", "--level has no engine"),
        ("play --black human --white human --level 2", "--level has no engine"),
        ("play --black human --white human --variety rich", "--variety needs"),
        ("solve --evaluator shapes h8", "need --policy"),
        ("solve --weights a.bin h8", "need --policy"),
        ("solve --policy --mode vcf h8", "--policy needs"),
        *(
            (f"verify {flag} 1 a.sgf", f"unknown option {flag}")
            for flag in ("--nodes", "--depth", "--threads", "--memory", "--evaluator", "--weights")
        ),
    ],
)
def test_a_usage_error_names_its_cause(sente, arguments, cause):
    done = run(sente, *arguments.split(), status=2)
    assert cause in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("h8h8", "move 2: h8 is already occupied"),
        ("absent.sgf", "cannot open absent.sgf"),
        ("absent", "neither a file nor moves"),
        ("empty.txt", "holds no position"),
        (".", "holds no .psq or .sgf file"),
        ("picture.png", "picture.png:1: this is not a text file"),
    ],
)
def test_a_bad_position_fails_with_its_cause(sente, tmp_path, argument, cause):
    (tmp_path / "empty.txt").write_text("# nothing\n")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\0\0\0")
    assert cause in run(sente, "analyze", argument, status=1, cwd=tmp_path).stderr


def test_a_bad_position_keeps_its_place_among_the_rest(sente, tmp_path):
    path = tmp_path / "連珠.txt"
    path.write_text("h8\nh8h8\n0,0, 1,1\n", encoding="utf-16")
    first, bad, last = run_json(sente, "analyze", *QUICK, path, status=1)
    assert (first["to_move"], last["to_move"]) == ("white", "black")
    assert bad == {"source": f"{path} #2", "error": f"{path}:2: move 2: h8 is already occupied"}


def test_standard_input_and_cells_given_apart(sente):
    piped = run_json(sente, "analyze", *QUICK, "-", typed="(;B[hh];W[ii])")
    apart = run_json(sente, "--rule", "0", "analyze", *QUICK, "h8", "I9")
    assert [answer["moves"] for answer in piped] == [answer["moves"] for answer in apart]


def test_flags_override_a_files_rule_and_size(sente):
    game = "(;SZ[9]RU[Renju];B[ee])"
    assert "renju 9x9" in run(sente, "analyze", *QUICK, "-", typed=game).stdout
    forced = run(sente, "analyze", *QUICK, "--rule=9", "--size", "7x6", "-", typed=game)
    assert "caro 7x6" in forced.stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_a_failure(sente):
    with open("/dev/full", "w") as full:
        done = subprocess.run([sente, "--help"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, b"cannot write" in done.stderr) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_progress_bar_and_colour_unless_refused(sente, no_color):
    with Terminal(sente, "analyze", *QUICK, "h8i9", "h8h9", no_color=no_color) as terminal:
        screen = terminal.read()
    assert "[##########----------] 1/2" in screen
    assert ("\033[38;5" in screen) == (not no_color)


@pytest.mark.parametrize(
    "line", ["solve --proof ./a.sgf a.sgf", "solve --proof a.sgf .", "review --html ./a.txt a.txt"]
)
def test_an_output_never_replaces_an_input(sente, tmp_path, line):
    game = "(;B[hh];W[aa];B[ih];W[ac];B[jh];W[ae])"
    files = [tmp_path / "a.sgf", tmp_path / "a.txt"]
    for file in files:
        file.write_text(game)
    run(sente, *line.split(), "--nodes", 200, cwd=tmp_path, status=1)
    assert [file.read_text() for file in files] == [game, game]


@pytest.mark.skipif(os.name == "nt", reason="a name cannot hold these")
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("analyze {} {}", 0),
        ("review {}", 0),
        ("review --html {} h8", 2),
        ("solve --proof {}.new {}", 0),
        ("solve {}.absent h8i9", 1),
        ("verify {}", 1),
        ("play {}", 0),
    ],
)
def test_escape_sequences_in_names_do_not_reach_the_terminal(sente, tmp_path, line, status):
    name = "a\033[2J\x9b2J\a.sgf"
    game = "(;CA[UTF-8]PB[b\033[2J]PW[w\x9b2J]TE[\033[2J];B[hh];W[aa])"
    (tmp_path / name).write_text(game * 2, encoding="utf-8")
    arguments = [*line.replace("{}", name).split(), "--time", 1]
    done = run(sente, *arguments, typed="save b\x9b2J.sgf\n", cwd=tmp_path, status=status)
    assert "2J" in done.stdout + done.stderr
    assert not re.search("[\033\x9b\a]", done.stdout + done.stderr)


def test_the_bench_reports_its_median_depth(sente):
    text = run(sente, "bench", "--nodes", 1000, "--evaluator", "shapes").stdout
    rows = [row.split() for row in text.splitlines()[1:17]]
    depths = [int(row[2]) for row in rows if abs(int(row[6])) < 10000]
    assert min(depths) < statistics.median_high(depths)
    assert f"Depth {statistics.median_high(depths)} in" in text
