"""The real `oddie telegram`, pointed at the local Bot API server."""

import signal
import time
from uuid import uuid4

from tests.support.bot_api import PATIENCE, TOKEN


class BotProcess:
    """Pacing and the limit on rate are off, unless `flags` turn them on."""

    network, token, secret = "telegram", TOKEN, TOKEN.partition(":")[2]

    def __init__(self, cli, api, *flags, seed=1, proxies=None):
        cli.env |= {f"ODDIE_{self.network.upper()}_TOKEN": self.token, "ODDIE_SEED": str(seed)}
        cli.env = {k: v for k, v in cli.env.items() if not k.upper().endswith("_PROXY")}
        cli.env |= proxies or {"NO_PROXY": "*"}
        self._path = cli.folder / f"bot-{uuid4().hex}.log"
        usual = ("--api-url", api.url, "--no-pacing", "--rate", "0")
        self.process = cli.start_logging(self._path, self.network, *usual, *flags)

    @property
    def log(self):
        return self._path.read_text(encoding="utf-8")

    def logged(self, words):
        deadline = time.monotonic() + PATIENCE
        while words not in self.log:
            assert time.monotonic() < deadline, self.log
            assert self.process.poll() is None or words in self.log, self.log
            time.sleep(0.02)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Sends SIGTERM, and gives the exit status."""
        self.process.send_signal(signal.SIGTERM)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()
            assert self.secret not in self.log
            assert "Traceback" not in self.log, self.log
