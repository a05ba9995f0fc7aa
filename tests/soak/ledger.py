"""Holds what Oddie answered against what its database has."""

import json
import re
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing

from oddie._saves.archive import Archive
from oddie_adapters.storage import open_store


def noted(cli):
    """How often each <mark> is in a log. Every log must also agree with its game."""
    url, marks = cli.env.get("ODDIE_DATABASE_URL"), Counter()
    with closing(open_store(cli.home, url)) as store:
        archive = Archive(store)
        for record in store.scan("games"):
            game = archive.game(record.name)
            entries = list(archive.entries(game))
            assert len(entries) == game.entries == entries[-1].number - entries[0].number + 1
            marks.update(mark for entry in entries for mark in re.findall("<[^>]+>", entry.line))
    if not url:
        with closing(sqlite3.connect(cli.home / "oddie.db")) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return marks


def start_script(cli, name, lines):
    """Starts `oddie run --json` on these lines, with its answers on a pipe."""
    script = cli.folder / f"{name}.oddie"
    script.write_text("\n".join(lines))
    return cli.start("run", "--json", script, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def count_answers(output):
    """Every whole line must say that its command worked."""
    answers = output.split("\n")[:-1]
    for answer in answers:
        assert answer.startswith("{"), output[-3000:]
        assert json.loads(answer)["ok"], answer
    return len(answers)
