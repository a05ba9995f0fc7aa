"""Installs packages beside Oddie, in a scratch folder and with no network."""

import os
import subprocess
import sys
from pathlib import Path


def add_site(cli):
    """Makes the command's `pip` install into a folder that only its environment sees."""
    site = str(cli.folder / "site")
    cli.env |= {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{cli.env['PATH']}",
        "PYTHONPATH": site,
        "PIP_TARGET": site,
        "PIP_NO_INDEX": "1",  # So a package that depended on any "oddie" would fail.
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backwards.
        "PIP_ROOT_USER_ACTION": "ignore",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }


def shell(cli, script):
    return subprocess.run(
        ["bash", "-ec", script],
        cwd=cli.folder,
        env=cli.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )


def run(cli, script):
    done = shell(cli, script)
    assert done.returncode == 0, done.stdout
    return done.stdout
