import json
import os
import subprocess
import sys
from pathlib import Path

ODDIE = str(Path(sys.executable).with_name("oddie"))
ROOT = Path(__file__).parents[2]


class CommandLine:
    """Runs the real `oddie` in `folder`, with `home` as its data folder."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home"
        outside = {k: v for k, v in os.environ.items() if not k.startswith(("ODDIE_", "NO_COLOR"))}
        self.env = outside | {"ODDIE_HOME": str(self.home)}

    def __call__(self, *args, input="", **options):
        done = subprocess.run(
            [ODDIE, *args],
            input=input,
            capture_output=True,
            encoding="utf-8",
            env=self.env,
            cwd=self.folder,
            timeout=120,
            **options,
        )
        assert "Traceback" not in done.stdout + done.stderr, done.stderr
        return done

    def start(self, *args, **options):
        return subprocess.Popen(
            [ODDIE, *args], encoding="utf-8", env=self.env, cwd=self.folder, **options
        )

    def replies(self, *lines, seed=1):
        """What `oddie run --json` gives for these lines."""
        done = self("run", "--json", "--seed", str(seed), input="\n".join(lines))
        return [json.loads(line) for line in done.stdout.splitlines()]
