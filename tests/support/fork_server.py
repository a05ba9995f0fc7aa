"""Starts `oddie` by forking a process that has done its imports, which are most of a short run.

The child is a whole process of its own, with its own environment, signals and exit status.
"""

import gc
import json
import os
import signal
import subprocess
import sys
import time
from importlib import import_module
from threading import Lock

_READ_ON_START = ("PYTHON", "SSL_", "LANG", "LC_")
"""The starts of variables that Python or a library has read before the fork."""
_POLL_SECONDS = 0.005


def _start_up_settings(env):
    return {name: value for name, value in env.items() if name.startswith(_READ_ON_START)}


class ForkServer:
    """It ends when this process does."""

    def __init__(self, *modules):
        self._command = [sys.executable, "-P", __file__, *modules]
        self._env = dict(os.environ)
        self._lock = Lock()
        self._server = None

    def serves(self, env):
        return _start_up_settings(env) == _start_up_settings(self._env)

    def start(self, argv, env, folder, streams):
        """`streams` are the paths of its standard input, output and error."""
        paths = list(map(str, streams))
        return Forked(self, self.ask(argv=argv, env=env, folder=str(folder), streams=paths))

    def ask(self, **request):
        with self._lock:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            self._server = self._server or subprocess.Popen(self._command, env=self._env, **pipes)
            print(json.dumps(request), file=self._server.stdin, flush=True)
            return json.loads(self._server.stdout.readline())


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, server, pid):
        self._server = server
        self._lock = Lock()
        self.pid = pid
        self.returncode = None

    def poll(self):
        with self._lock:
            if self.returncode is None:
                self.returncode = self._server.ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=float("inf")):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("oddie", timeout)
            time.sleep(_POLL_SECONDS)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _serve():
    """Returns only in a child, with the request that it was forked for."""
    with os.fdopen(os.dup(0)) as requests, os.fdopen(os.dup(1), "w") as answers:
        for request in map(json.loads, requests):
            if "poll" in request:
                ended, status = os.waitpid(request["poll"], os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if ended else None
            elif not (answer := os.fork()):
                return request
            print(json.dumps(answer), file=answers, flush=True)
    sys.exit()


def _become(argv, env, folder, streams):
    for descriptor, path in enumerate(streams):
        with open(path, "ab" if descriptor else "rb") as file:  # noqa: PTH123
            os.dup2(file.fileno(), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = argv


if __name__ == "__main__":
    from oddie_adapters.cli import start
    from oddie_adapters.plugin_kit.sources import BUILT_IN_PACKAGES

    for module in ("oddie_adapters.cli.main", *BUILT_IN_PACKAGES, *sys.argv[1:]):
        import_module(module)
    gc.freeze()
    _become(**_serve())
    sys.exit(start())
