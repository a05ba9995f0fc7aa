import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.fork_server import ForkServer
from tests.support.samples import sample

ODDIE = str(Path(sys.executable).with_name("oddie"))
ROOT = Path(__file__).parents[2]

_PATIENCE = 120
_NETWORKS = ("discord", "matrix", "telegram")
_FOR_BOTS = {name: ForkServer(f"oddie_adapters.{name}.service") for name in _NETWORKS}
_FOR_THE_REST = ForkServer("oddie_adapters.cli.script")


class CommandLine:
    """Runs the real `oddie` in `folder`, with `home` as its data folder.

    With `forks`, `make test` has a `ForkServer` start it where one can. `make soak` never does.
    """

    def __init__(self, folder, *, forks=False):
        self.folder = folder
        self.home = folder / "home"
        outside = {k: v for k, v in os.environ.items() if not k.startswith(("ODDIE_", "NO_COLOR"))}
        self.env = outside | {"ODDIE_HOME": str(self.home)}
        self._forks = sample(forks, full=False)

    def __call__(self, *args, input="", **options):
        if (server := self._fork_server(args)) and not options:
            done = self._run_forked(server, args, input)
        else:
            done = subprocess.run(
                [ODDIE, *args],
                input=input,
                capture_output=True,
                encoding="utf-8",
                env=self.env,
                cwd=self.folder,
                timeout=_PATIENCE,
                **options,
            )
        assert "Traceback" not in done.stdout + done.stderr, done.stderr
        return done

    def start(self, *args, **options):
        return subprocess.Popen(
            [ODDIE, *args], encoding="utf-8", env=self.env, cwd=self.folder, **options
        )

    def start_logging(self, log, *args):
        """Starts it with all that it prints going to a new file."""
        with log.open("w") as file:
            if server := self._fork_server(args):
                return server.start([ODDIE, *args], self.env, self.folder, [os.devnull, log, log])
            return self.start(*args, stdout=file, stderr=file)

    def replies(self, *lines, seed=1):
        """What `oddie run --json` gives for these lines."""
        done = self("run", "--json", "--seed", str(seed), input="\n".join(lines))
        return [json.loads(line) for line in done.stdout.splitlines()]

    def _fork_server(self, args):
        server = _FOR_BOTS.get(args[0] if args else "", _FOR_THE_REST)
        return server if self._forks and server.serves(self.env) else None

    def _run_forked(self, server, args, input):
        argv = [ODDIE, *map(str, args)]
        with TemporaryDirectory() as scratch:
            typed, *printed = streams = [Path(scratch, name) for name in ("in", "out", "err")]
            typed.write_text(input, "utf-8")
            process = server.start(argv, self.env, self.folder, streams)
            try:
                status = process.wait(_PATIENCE)
            finally:
                process.kill()
            texts = (each.read_text("utf-8") for each in printed)
            return subprocess.CompletedProcess(argv, status, *texts)
