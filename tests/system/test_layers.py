"""Each part of the source includes only itself and those before it, and none form a circle."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter

# A layer is a folder, or the files that lie directly in one.
LAYERS = [
    "engine/platform",
    "engine/rules",
    "engine/game",
    "engine/board",
    "engine",  # evaluator.h and score.h
    "engine/solver",
    "engine/search",
    "engine/player",
    "eval",
    "eval/weights",
    "eval/network",
    "eval/train",
    "protocol/formats",
    "protocol/library",
    "protocol/terminal",
    "protocol/brain",
    "protocol/console",
    "protocol/web",
    "tournaments/openings",
    "tournaments/trainer",
    "tournaments/arena",
]
TOP_FOLDERS = ["engine", "eval", "protocol", "tournaments"]


def layer_of(path):
    return "/".join(path.split("/")[:-1][:2])


def sources(root):
    for folder in TOP_FOLDERS:
        for path in sorted((root / folder).rglob("*.[ch]")):
            yield path.relative_to(root).as_posix(), path.read_text()


def includes_of(text):
    return re.findall(r'^\s*#\s*include\s*"([^"]+)"', text, re.MULTILINE)


def test_includes_point_only_upwards(root):
    rank = {layer: index for index, layer in enumerate(LAYERS)}
    includes = [(name, header) for name, text in sources(root) for header in includes_of(text)]
    assert includes
    assert {layer_of(path) for pair in includes for path in pair} <= set(LAYERS)
    assert [pair for pair in includes if rank[layer_of(pair[1])] > rank[layer_of(pair[0])]] == []


def test_the_engine_has_no_text_or_files(root):
    engine = ((name, source) for name, source in sources(root) if name.startswith("engine/"))
    game_code = ((name, source) for name, source in engine if layer_of(name) != "engine/platform")
    assert [name for name, source in game_code if "<stdio.h>" in source] == []


def module_of(path):
    return path.rsplit(".", 1)[0]


def uses(root):
    """For each module, which is a .c file with its header: the others that it includes or calls.

    Calls count too, because files that share one header can form a circle without any include.
    """
    texts = {name: re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL) for name, text in sources(root)}
    homes = defaultdict(set)
    for name, text in texts.items():
        for function in re.findall(r"^(?!static)\w[\w *]*?(\w+)\([^;{]*\)\n{", text, re.MULTILINE):
            homes[function].add(module_of(name))
    used = defaultdict(set)
    for name, text in texts.items():
        own = set(re.findall(r"^\w[\w *]*?(\w+)\(", text, re.MULTILINE))
        called = set(re.findall(r"(?<![.>])\b\w+(?=\()", text)) - own
        others = {module_of(header) for header in includes_of(text)}
        used[module_of(name)] |= others.union(*(homes[word] for word in called)) - {module_of(name)}
    return used


def test_no_modules_form_a_circle(root):
    used = uses(root)
    assert "protocol/console/play_match" in used["protocol/console/play_screen"]
    TopologicalSorter(used).prepare()  # Raises CycleError, which names the circle.
