"""A real Synapse, as a subprocess that touches nothing but 127.0.0.1."""

import base64
import json
import os
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection

SERVER_NAME = "localhost"
PATIENCE = 120

_UNLIMITED = {"per_second": 10_000, "burst_count": 10_000}
_RAISED_LIMITS = {
    "rc_registration": _UNLIMITED,
    "rc_room_creation": _UNLIMITED,
    "rc_login": dict.fromkeys(["address", "account", "failed_attempts"], _UNLIMITED),
    "rc_joins": dict.fromkeys(["local", "remote"], _UNLIMITED),
    "rc_joins_per_room": _UNLIMITED,
    "rc_invites": dict.fromkeys(["per_room", "per_user", "per_issuer"], _UNLIMITED),
}
_SPARED_WORK = {
    "update_user_directory_from_worker": "nobody",
    "enable_search": False,
    "gc_thresholds": [100_000, 100, 100],
}
"""Synapse takes most of the Matrix tests' processor time, and no client of ours sees this work."""
_WARNINGS_ONLY = {"version": 1, "root": {"level": "WARNING"}}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Synapse:
    def __init__(self, folder, *, durable=False):
        """Only a `durable` one keeps its database on the disk, and so through a restart."""
        self.folder = folder
        self._database = str(folder / "synapse.db") if durable else ":memory:"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._process = None
        seed = base64.b64encode(os.urandom(32)).decode().rstrip("=")
        (folder / "signing.key").write_text(f"ed25519 a_test {seed}\n")
        (folder / "logging.yaml").write_text(json.dumps(_WARNINGS_ONLY))

    def start(self, *, default_message_rate=False):
        limits = _RAISED_LIMITS | ({} if default_message_rate else {"rc_message": _UNLIMITED})
        config = self.folder / "homeserver.yaml"
        config.write_text(json.dumps(self._config() | _SPARED_WORK | limits))
        with (self.folder / "synapse.log").open("a") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "synapse.app.homeserver", "-c", config],
                cwd=self.folder,
                env={k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")},
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE
        while not self._answers():
            alive = self._process.poll() is None and time.monotonic() < deadline
            assert alive, (self.folder / "synapse.log").read_text()[-3000:]
            time.sleep(0.1)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def _answers(self):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET", "/_matrix/client/versions")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def _config(self):
        """Written out in full, because the config that Synapse generates trusts a key server."""
        listener = {
            "port": self.port,
            "bind_addresses": ["127.0.0.1"],
            "type": "http",
            "tls": False,
            "resources": [{"names": ["client"]}],
        }
        return {
            "server_name": SERVER_NAME,
            "listeners": [listener],
            "report_stats": False,
            "trusted_key_servers": [],
            "federation_domain_whitelist": [],
            "send_federation": False,
            "url_preview_enabled": False,
            "push": {"enabled": False},
            "presence": {"enabled": False},
            "enable_registration": True,
            "enable_registration_without_verification": True,
            "bcrypt_rounds": 4,
            "caches": {"sync_response_cache_duration": 0},
            "database": {"name": "sqlite3", "args": {"database": self._database}},
            "log_config": str(self.folder / "logging.yaml"),
            "media_store_path": str(self.folder / "media"),
            "signing_key_path": str(self.folder / "signing.key"),
            "macaroon_secret_key": "only-for-tests",
        }
