"""Opens a page in headless Chromium, acts on it, and gives what it then holds."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

PATIENCE_S = 120
FLAGS = """headless disable-gpu disable-quic no-first-run disable-background-networking
    disable-component-update disable-sync dump-dom"""

# What the steps of a visit may use. Errors are caught from before the page's own script runs.
VISITOR = """<script>
const seen = {}, errors = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.textContent);
const cells = (selector) => all(selector).map((element) => element.dataset.cell).join(" ");
const rows = (table) => [...table.rows].map((row) => [...row.cells].map((c) => c.textContent));
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
const click = (element) =>
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
addEventListener("error", (event) => errors.push(event.message));
addEventListener("load", () => { STEPS });
addEventListener("load", () => {
  errors.push(...(document.body.innerHTML.match(/.{0,40}(NaN|undefined|Infinity)/g) ?? []));
  document.body.textContent = JSON.stringify({ seen, errors });
});
</script>"""


def visit(page, steps, anchor=""):
    """Runs the steps, which are JavaScript, and returns what they put into `seen`."""
    browser = shutil.which("chromium")
    if not browser:
        pytest.fail("this test needs chromium; scripts/test browser installs it", pytrace=False)
    copy = page.with_name("visited.html")
    visitor = VISITOR.replace("STEPS", steps)
    copy.write_bytes(page.read_bytes().replace(b"</head>", visitor.encode() + b"</head>"))
    flags = [*FLAGS.split(), f"user-data-dir={page.with_name('profile')}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    command = [browser, *(f"--{flag}" for flag in flags), copy.as_uri() + anchor]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=PATIENCE_S, check=True
    )
    outcome = json.loads(html.unescape(re.search(r"<body>(.*)</body>", done.stdout)[1]))
    assert not outcome["errors"], outcome["errors"]
    return outcome["seen"]
