"""Opening rules in the brain and the arena. --games and --nodes make measurements of matches."""

import statistics
import sys
from pathlib import Path

import pytest
import random_opener
from brain_client import parse_cells, text
from plain_rules import cells
from test_brain_swap2 import GAMES_FOR_A_VERDICT, summarise

WITH_A_CHOICE = ["swap2", "swap", "swap1", "rif", "yamaguchi", "soosyrv", "taraguchi"]
KAGETSU, FOUR_STONES = "h8h9i9", "h8h9i9i8"


def step(command, pos, offers=""):
    stones = [command, *map(text, cells(pos)), "DONE"]
    return [*stones, " ".join(map(text, cells(offers)))] if offers else stones


@pytest.fixture
def engines(program, pytestconfig):
    brain = program("pbrain-sente")
    nodes = f"nodes={pytestconfig.getoption('--nodes')}"

    def engine(name, answers=""):
        by_lot = f'"{sys.executable}" "{Path(random_opener.__file__)}" "{brain}" {answers}'
        command = by_lot if name == "lot" else f'"{brain}"'
        return ["-engine", f"cmd={command}", f"name={name}", "tc=0", nodes]

    return engine


def play(arena, pytestconfig, rule, *engines):
    count = pytestconfig.getoption("--games")
    arena.timeout = None if count >= GAMES_FOR_A_VERDICT else arena.timeout
    arena.match(*engines, f"-opening {rule} -games {count} -drawafter 200")
    games = arena.games()
    assert len(games) == count
    assert not [game["TE"] for game in games if "forfeit" in game["TE"]]
    return games


def points_of(name, game):
    return 0.5 if game["RE"] == "0" else float(game["P" + game["RE"][0]] == name)


@pytest.mark.parametrize("rule", [*WITH_A_CHOICE, "pro", "longpro"])
def test_match_against_random_decisions(arena, engines, pytestconfig, rule):
    games = play(arena, pytestconfig, rule, engines("search"), engines("lot"))
    elo = summarise(f"{rule}, against random decisions", [points_of("search", g) for g in games])
    if len(games) >= GAMES_FOR_A_VERDICT and rule in WITH_A_CHOICE:
        assert elo >= 150


@pytest.mark.parametrize("rule", ["soosyrv", "taraguchi"])
def test_match_against_itself(arena, engines, pytestconfig, rule):
    games = play(arena, pytestconfig, rule, engines("A"), engines("B"))
    openers = (game["PW" if game["SW"].count("R") % 2 else "PB"] for game in games)
    points = [points_of(opener, game) for opener, game in zip(openers, games)]
    positions = {random_opener.shape(cells(game["moves"])[:5]) for game in games}
    summarise(f"{rule}, the first player", points)
    print(f"{len(positions)} distinct positions, {sum('FA' in g for g in games)} games with offers")
    if len(games) >= GAMES_FOR_A_VERDICT:
        assert 0.4 <= statistics.mean(points) <= 0.6
        assert len(positions) >= 50


@pytest.mark.parametrize(
    ("rule", "answers", "reason"),
    [
        ("pro", "PROBOARD=0,0", "stone 1 must be on the centre, and a1 is not"),
        ("rif", "RIFSTEP1=7,7_7,9_8,8", "stone 2 must be within the central 3x3"),
        ("rif", "RIFSTEP1=7,7_7,8", "no answer of RIF to 0 stones has 2 points"),
        ("yamaguchi", "YAMAGUCHISTEP1=7,7_7,8_8,8", "a number of offers from 1 to 20"),
        ("yamaguchi", "YAMAGUCHISTEP1=7,7_7,8_8,8_21", "a number of offers from 1 to 20"),
        ("taraguchi", "TARAGUCHISTEP1=SWAP", "has 0 points"),
        ("swap", "SWAPBOARD=UNKNOWN_command", "refusal: it answered SWAPBOARD with: UNKNOWN"),
    ],
)
def test_an_illegal_opening_forfeits_with_its_reason(arena, engines, rule, answers, reason):
    arena.match(engines("lot", answers), engines("search"), f"-opening {rule}")
    (game,) = arena.games()
    assert reason in game["TE"]
    assert points_of("lot", game) == 0


@pytest.mark.parametrize(
    ("offers", "kept", "reason"),
    [
        ("6,8_7,9", "6,8", "Black forfeits by illegal move: 7,9: h10 is symmetric to the offer g9"),
        ("6,8_6,7", "0,0", "White forfeits by illegal move: 0,0: a1 is not among the offers"),
    ],
)
def test_offers_are_refereed(arena, engines, offers, kept, reason):
    answers = f"RIFSTEP1=7,7_7,8_8,8 RIFSTEP2=8,7 RIFSTEP4={offers} RIFSTEP5={kept}_1,1"
    arena.match(engines("lot", answers), [*engines("lot", answers), "name=other"], "-opening rif")
    assert arena.games()[0]["TE"] == reason


@pytest.mark.parametrize(("rule", "stones"), [("swap1", 1), ("soosyrv", 5)])
def test_the_first_free_move_is_no_part_of_the_opening(arena, engines, rule, stones):
    arena.match(engines("A"), engines("B"), f"-opening {rule} -games 4 -sgf all.sgf")
    assert (arena.folder / "all.sgf").read_text().count("C[opening move]") == 4 * stones


def test_a_tournament_goes_on_only_under_its_opening_rule(arena, engines):
    players = engines("A"), engines("B")
    arena.match(*players, "-opening soosyrv")
    assert arena.games()[0]["RU"] == "4"
    arena.match(*players, "-opening soosyrv -games 2")
    refusal = arena.run("match", *players, "-opening rif -games 3 -out out", status=1)
    assert "it had -opening=soosyrv, and now has -opening=rif" in refusal.stderr


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (step("RIFSTEP2", "h8"), "RIFSTEP2 takes 3 stones, not 1"),
        (step("RIFSTEP2", "h8a1b2"), "no opening of RIF"),
        (step("YAMAGUCHISTEP2", KAGETSU), "a number of offers from 1 to 20"),
        (step("SOOSYRVSTEP4 9", FOUR_STONES), "a number of offers from 1 to 8"),
        (step("TARAGUCHISTEP1 7", ""), "must be 10"),
        (step("SOOSYRVSTEP6 3", FOUR_STONES, "g9g8"), "3 offers, not 2"),
        (step("RIFSTEP5", FOUR_STONES, "g9h8"), "h8 is already occupied"),
        ([*step("RIFSTEP5", FOUR_STONES), "6,8 2000000000,1"], "off the"),
        ([*step("RIFSTEP5", FOUR_STONES), "6,8 7"], "malformed offers"),
    ],
)
def test_a_bad_step_gets_one_error(brain, lines, cause):
    brain.start("renju", max_node=300)
    assert cause in brain.ask(*lines)
    assert brain.ask("ABOUT").startswith("name=")


def test_the_steps_that_our_referee_never_sends(brain):
    brain.start("renju", max_node=1000)
    offers = parse_cells(brain.ask(*step("TARAGUCHISTEP3 10", FOUR_STONES)))
    assert len({random_opener.shape([*cells(FOUR_STONES), offer]) for offer in offers}) == 10
    lines = ["YAMAGUCHISTEP5 2", *map(text, cells(FOUR_STONES)), "PLAY", "0,0 9,9"]
    assert parse_cells(brain.ask(*lines))[0] == (0, 0)


def soosorv(brain, *lines):
    """The words of the replies, which are all messages."""
    brain.messages.clear()
    assert brain.ask(*lines, "ABOUT").startswith("name=")
    return [line.split()[2:] for line in brain.messages if line.startswith("MESSAGE SOOSORV")]


def test_the_soosorv_steps_of_yixin_board(brain):
    brain.send("yxshowinfo")
    brain.start("renju", max_node=5000)
    opening = soosorv(brain, "yxsoosorvstep1")
    assert [words[0] for words in opening] == ["MOVE1", "MOVE2", "MOVE3"]
    assert opening[0][1:] == ["7", "7"]
    assert soosorv(brain, *step("yxsoosorvstep2", KAGETSU)) == [["SWAP1", "Y"]]
    [[word, _, _, declared]] = soosorv(brain, *step("yxsoosorvstep3", KAGETSU))
    assert word == "MOVE4"
    assert 1 <= int(declared) <= 8
    assert soosorv(brain, *step("yxsoosorvstep4 2", "h8h9i9a1")) == [["SWAP2", "N"]]
    assert soosorv(brain, *step("yxsoosorvstep4 8", "h8i9f6j9")) == [["SWAP2", "Y"]]
    first, *offers, last = soosorv(brain, *step("yxsoosorvstep5 3", FOUR_STONES))
    assert (first, len(offers), last) == (["MOVE5", "REFRESH"], 3, ["MOVE5", "DONE"])
    assert soosorv(brain, *step("yxsoosorvstep6", FOUR_STONES + "j10a1")) == [["MOVE5C", "0", "0"]]
    # The window lets a person offer twins, and must still get an answer.
    assert soosorv(brain, *step("yxsoosorvstep6", FOUR_STONES + "g9h10"))[0][0] == "MOVE5C"


def test_a_single_offer_counts_as_played_in_yixin_board(brain):
    brain.send("yxshowinfo")
    brain.start("renju", max_node=300)
    [_, [_, x, y], _] = soosorv(brain, *step("yxsoosorvstep5 1", FOUR_STONES))
    assert "occupied" in brain.ask(f"TURN {x},{y}")
    assert brain.move("TURN 0,0")
