"""`sente play`."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
from console_client import BLACK_WINS, PEOPLE, Terminal, run, run_json, sgf_moves

ENGINE = ("--level", 2, "--seed", 1, "--nodes", 200, "--size", 9)

needs_terminal = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


@pytest.fixture
def sente(program):
    return program("sente")


@pytest.fixture
def play(sente, tmp_path):
    """Types the lines and returns the screen."""

    def type_lines(arguments, lines):
        return run(sente, "play", *arguments, typed="\n".join(lines) + "\n", cwd=tmp_path).stdout

    return type_lines


def prompts(screen):
    return re.findall(r"^(.*)> ", screen, re.M)


@needs_terminal
@pytest.mark.parametrize("choice", ["opens", "black", "white", "add"])
def test_a_whole_swap2_game_on_a_terminal(sente, tmp_path, choice):
    opener = "human" if choice == "opens" else "engine"
    with Terminal(sente, "play", "--swap2", "--black", opener, *ENGINE) as terminal:
        screen = whole = terminal.read()
        assert "\033[38;5" in screen
        assert ("place stone 1 of 3" if choice == "opens" else "black, white or add") in screen
        cells = (f"{x}{y}" for y in (1, 9, 2, 8, 3, 7, 4, 6, 5) for x in "aicgebhdf")
        while "Score:" not in screen:
            if "choose" not in prompts(screen)[-1]:
                screen = terminal.type(next(cells))
            else:
                screen = terminal.type("white" if choice == "opens" else choice)
            whole += screen
        assert "Saved" in terminal.type(f"save {tmp_path / 'game.sgf'}")
        terminal.type("quit")
        assert terminal.process.wait() == 0

    game = (tmp_path / "game.sgf").read_text()
    winner = re.search(r"(Black|White) wins: five in a row at (\w+)", screen)
    assert f"RE[{winner[1][0]}+1]" in game
    assert sgf_moves(game)[-1] == winner[2]
    assert f"P{winner[1][0]}[Sente" in game
    assert "Score: " + ("Player 0 - 1" if opener == "human" else "Sente (level 2) 1 - 0") in screen
    if choice in ("black", "white"):
        assert f"P{choice[0].upper()}[Player]" in game
    if choice == "add":
        assert "place stone 5 of 5 (Black)" in whole
        assert game.count("opening move") == 5


def test_swap2_steps_are_undone_one_by_one(play):
    lines = ["h8", "i9", "j8", "a1", "add", "a1", "b2", "add", "black", *["undo"] * 8]
    asked = prompts(play((*PEOPLE, "--swap2"), lines))
    steps = [
        "Player 1, place stone 1 of 3 (Black)",
        "Player 1, place stone 2 of 3 (White)",
        "Player 1, place stone 3 of 3 (Black)",
        "Player 2, choose black, white or add (two more stones)",
        "Player 2, place stone 4 of 5 (White)",
        "Player 2, place stone 5 of 5 (Black)",
        "Player 1, choose black or white",
        "Player 2, move 6 as White",
    ]
    assert asked == steps[:4] + steps[3:7] + steps[6:] + steps[6::-1] + steps[:1]


def test_a_bad_move_is_explained_and_asked_for_again(play):
    bad = ["h8", "f8", "z9", "8h", "undo 2", "time soon", "load absent.sgf", "x" * 5000]
    screen = play((*PEOPLE, "--rule", "renju", "f8a1g8a3h6a15h7o15"), bad)
    assert set(prompts(screen)) == {"Player 1, move 9 as Black"}
    for cause in (
        "h8 is forbidden for Black: double three",
        "f8 is already occupied",
        "z9 is off the 15x15 board",
        "'8h' is neither a cell",
        "undo takes nothing",
        "give milliseconds",
        "cannot open absent.sgf",
        "too long",
    ):
        assert cause in screen


def test_undo_takes_back_a_whole_round(play):
    screen = play((*ENGINE, "--white", "human"), ["undo", "a1", "undo"])
    assert [line.split(", ")[1] for line in prompts(screen)] == [
        f"move {number} as White" for number in (2, 2, 4, 2)
    ]
    assert "nothing to undo" in screen


def test_hint_and_move_numbers(play):
    screen = play((*PEOPLE, "--nodes", 500), [*BLACK_WINS[:-1], "hint", "numbers"])
    assert "Hint: a5 (a proven win)" in screen
    assert re.search(r" 5  \?  \.", screen)
    assert re.search(r" 4 +X7 +O8", screen)


def test_a_match_swaps_colours_keeps_the_score_and_ends_when_decided(play, tmp_path):
    lines = [*BLACK_WINS, "undo", "a5", "next", "resign"]
    screen = play((*PEOPLE, "--best-of", 3, "--record", "match.sgf"), lines)
    assert "Game 2, best of 3: freestyle 15x15. Player 2 is Black" in screen
    assert re.findall(r"Score: Player 1 (.*) Player 2", screen) == ["1 - 0", "1 - 0", "2 - 0"]
    assert "Player 1 wins the match" in screen
    assert sgf_moves((tmp_path / "match.sgf").read_text()) == BLACK_WINS


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro6"])
def test_engines_play_a_match_that_the_seed_repeats(play, tmp_path, rule):
    arguments = (*ENGINE, "--black", "engine", "--white", "engine", "--second-level", 1)
    arguments += ("--rule", rule, "--best-of", 2, "--record", "games.sgf")
    screen = play(arguments, [])
    assert screen == play(arguments, [])
    assert screen.count("Score:") == 2
    assert (tmp_path / "games.sgf").read_text().count("RE[") == 4


@pytest.mark.parametrize("name", ["a game.sgf", "game.psq"])
def test_a_saved_game_goes_on_with_its_rule_size_and_colours(play, name):
    before = play((*ENGINE, "--white", "human", "--rule", "caro"), ["a1", f'save "{name}"'])
    after = play(("--level", 1), [f"load {name}"])
    assert "caro 9x9. Sente (level 1) is Black" in after
    assert prompts(after)[-1] == "Player, move 4 as White"
    assert before.split("\n\n")[-2] == after.split("\n\n")[-2]


@pytest.mark.parametrize("stones", ["", "h8", "h8 i9 j8", "h8 i9 j8 add", "h8 i9 j8 add a1 b2"])
def test_a_swap2_opening_goes_on_where_it_was_saved(play, stones):
    before = play((*PEOPLE, "--swap2"), [*stones.split(), "save a.psq", "save a.sgf"])
    assert ".psq cannot hold an opening that is not finished" in before
    assert prompts(play(PEOPLE, ["load a.sgf"]))[-1] == prompts(before)[-1]
    assert prompts(play((*PEOPLE, "a.sgf"), []))[-1] == prompts(before)[-1]


def test_a_loaded_swap2_choice_stays_with_the_person_and_is_made_once(play):
    play((*ENGINE, "--swap2", "--black", "engine"), ["save a.sgf"])
    screen = play((*ENGINE, "a.sgf"), ["white", "save b.sgf"])
    assert prompts(screen)[0].startswith("Player, choose black, white or add")
    assert prompts(play((*ENGINE, "b.sgf"), []))[0] == "Player, move 4 as White"


def test_a_swap2_mark_that_cannot_be_true_is_passed_over(play, tmp_path):
    (tmp_path / "a.sgf").write_text("(;XC[1];B[aa];W[bb];B[cc];W[dd])")
    assert prompts(play((*PEOPLE, "a.sgf"), []))[0] == "Player 1, move 5 as Black"


def test_json_gives_each_game_once_and_the_dialogue_goes_to_stderr(sente):
    typed = "\n".join([*BLACK_WINS, "board", "next", "h8", "quit"])
    done = run(sente, "play", *PEOPLE, "--json", typed=typed)
    won, left = map(json.loads, done.stdout.splitlines())
    assert (won["moves"], won["result"], won["black"]) == (BLACK_WINS, "black", "Player 1")
    assert (left["moves"], left["result"], left["black"]) == (["h8"], "unfinished", "Player 2")
    assert "Player 1, move 1 as Black" in prompts(done.stderr)


@needs_terminal
def test_a_finished_game_is_recorded_though_the_terminal_is_closed(sente, tmp_path):
    path = tmp_path / "games.sgf"
    with Terminal(sente, "play", *PEOPLE, "--record", path) as terminal:
        terminal.read()
        for cell in BLACK_WINS:
            terminal.type(cell)
    assert sgf_moves(path.read_text()) == BLACK_WINS


def test_save_does_not_replace_the_record(play, tmp_path):
    lines = [*BLACK_WINS, "next", "h8", "save ./games.sgf"]
    assert "is the --record file" in play((*PEOPLE, "--record", "games.sgf"), lines)
    assert sgf_moves((tmp_path / "games.sgf").read_text()) == [*BLACK_WINS, "h8"]


def test_save_without_a_name_overwrites_nothing(play, tmp_path):
    (tmp_path / "sente-1.sgf").write_text("mine")
    screen = play(PEOPLE, ["h8", "save absent/a.sgf", "save", "i9", "save"])
    assert "cannot write absent/a.sgf" in screen
    assert (tmp_path / "sente-1.sgf").read_text() == "mine"
    assert sgf_moves((tmp_path / "sente-2.sgf").read_text()) == ["h8", "i9"]


@needs_terminal
def test_a_person_is_asked_before_a_file_is_replaced(sente, tmp_path):
    path = tmp_path / "old.sgf"
    run(sente, "play", *PEOPLE, typed=f"h8\nsave {path}\n")
    with Terminal(sente, "play", *PEOPLE) as terminal:
        terminal.read()
        assert "Replace it?" in terminal.type(f"save {path}")
        assert "not saved" in terminal.type("no")
    assert sgf_moves(path.read_text()) == ["h8"]


def test_replay_steps_through_a_game_and_takes_it_up(play):
    screen = play((*PEOPLE, "".join(BLACK_WINS)), ["replay", "", "8", "b", "10", "play"])
    assert "Score" not in screen
    assert re.findall(r"Move (\d) of 9", screen) == ["1", "8", "7"]
    assert prompts(screen)[-1] == "Player 2, move 8 as White"


def test_without_a_match_the_score_adds_up(play):
    screen = play(PEOPLE, ["resign", "next", "resign", "new", "resign"])
    assert re.findall(r"Score: Player 1 (.*) Player 2", screen) == ["0 - 1", "1 - 1", "1 - 2"]
    assert "match" not in screen


@pytest.mark.parametrize("name", ["a.sgf", "a.psq"])
def test_a_saved_game_goes_on_at_its_level(play, name):
    saved = play(("--level", 1, "--white", "human"), [f"save {name}"])
    assert "Sente (level 1) is Black" in play((name,), [])
    loaded = play((), [f"load {name}"])
    assert "Sente (level 1) is Black" in loaded
    assert prompts(loaded)[-1] == prompts(saved)[0]


def test_two_engines_get_their_own_levels_back(play, tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[5]PB[Sente 2 (level 2)]PW[Sente 1 (level 1)];B[cc])")
    screen = play(("--black", "engine", "--white", "engine", "a.sgf"), [])
    assert "Sente 1 (level 2) is Black (X), Sente 2 (level 1) is White" in screen


def test_the_side_to_move_in_a_puzzle_is_the_persons(play, tmp_path):
    (tmp_path / "a.sgf").write_text("(;AB[aa][ii]AW[cc][dc][ec]PL[W])")
    assert set(prompts(play((*ENGINE, "a.sgf"), ["new"]))) == {"Player, move 1 as White"}
    assert prompts(play(ENGINE, ["load a.sgf"]))[-1] == "Player, move 1 as White"
    assert prompts(play((*ENGINE, "--black", "human", "a.sgf"), []))[0] == "Player, move 2 as Black"


def test_moves_that_were_played_are_not_saved_as_an_opening(sente, play, tmp_path):
    play(PEOPLE, ["h8", "i9", "save a.psq"])
    assert not re.search(r"^\d+,\d+,0$", (tmp_path / "a.psq").read_text(), re.M)
    moves = run_json(sente, "review", "--nodes", 100, tmp_path / "a.psq")
    assert "opening" not in [move["verdict"] for move in moves]


def crowded_board(count):
    """Moves of a pattern that never has more than two stones of a colour in a row."""
    cells = [(x, y) for y in range(15) for x in range(15)]
    black, white = ([c for c in cells if (c[0] // 2 + c[1]) % 2 == side] for side in (0, 1))
    return [cell for pair in zip(black, white, strict=False) for cell in pair][:count]


@pytest.mark.parametrize(("count", "is_over"), [(199, False), (200, True), (201, True)])
def test_a_renju_game_is_drawn_at_its_limit_and_past_it(play, count, is_over):
    moves = "".join(f"{chr(97 + x)}{y + 1}" for x, y in crowded_board(count))
    assert ("Draw: renju's limit" in play((*PEOPLE, "--rule", "renju", moves), [])) == is_over


def test_a_renju_problem_may_use_the_whole_board(play, tmp_path):
    points = [f"[{chr(97 + x)}{chr(97 + y)}]" for x, y in crowded_board(202)]
    (tmp_path / "a.sgf").write_text(f"(;RU[4]AB{''.join(points[::2])}AW{''.join(points[1::2])})")
    assert prompts(play((*PEOPLE, "a.sgf"), []))[0] == "Player 1, move 1 as Black"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize(("thinking", "back"), [("hint", "board"), ("o15", "undo")])
def test_more_time_brings_a_larger_table(sente, thinking, back):
    """Both sides have a five to play, so no search takes its time."""
    with Terminal(sente, "play", "--time", 1, "".join(BLACK_WINS[:-1])) as terminal:

        def megabytes_after(*lines):
            for line in lines:
                terminal.type(line)
            status = Path(f"/proc/{terminal.process.pid}/status").read_text()
            return int(re.search(r"VmData:\s*(\d+)", status)[1]) >> 10

        terminal.read()
        small = megabytes_after(thinking, back)
        assert megabytes_after("time 60000", thinking) - small > 100
