"""A reverse proxy on loopback in front of the test homeserver, which can be told to fail."""

import json
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.support.synapse import PATIENCE

HANG = "hang"
"""An answer that begins and never ends."""
RESET = "reset"
"""A connection that is closed with no answer."""


@dataclass
class Answer:
    status: int
    body: dict | str = ""
    headers: dict = field(default_factory=dict)


class Proxy(ThreadingHTTPServer):
    """Each fault is keyed by part of a path.

    A lost request or answer strikes once. `answers` stand in for the homeserver's until they are
    removed; one may be a function of the request's body, which gives None to let it through.
    `edits` change the homeserver's JSON in place.
    """

    request_queue_size = 256

    def __init__(self, synapse):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.synapse = synapse
        self.lost_requests = []
        self.lost_answers = []
        self.answers = {}
        self.edits = {}
        self.paths = []
        self.before_request = lambda path, body: None
        """It may wait, or give the status with which to refuse the request."""
        self.closing = Event()

    def count(self, part):
        return sum(part in path for path in self.paths)


class _Handler(BaseHTTPRequestHandler):
    def _forward(self):
        self.server.paths.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self._matching(self.server.answers)
        answer = fault(body) if callable(fault) else fault
        if status := self.server.before_request(self.path, body):
            answer = Answer(status)
        elif self._is_struck(self.server.lost_requests):
            answer = Answer(502)
        if answer:
            self._answer(answer)
            return
        with closing(HTTPConnection("127.0.0.1", self.server.synapse.port, PATIENCE)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            data = answer.read()
        if self._is_struck(self.server.lost_answers):
            self._answer(Answer(502))
            return
        if edit := self._matching(self.server.edits):
            edit(content := json.loads(data))
            data = json.dumps(content).encode()
        self._write(answer.status, {"Content-Type": answer.headers["Content-Type"]}, data)

    do_GET = do_POST = do_PUT = _forward  # noqa: N815

    def _answer(self, answer):
        if answer == HANG:
            self._write(200, {}, b"")
            while not self.server.closing.wait(0.2):
                self.wfile.write(b" ")
        elif answer != RESET:
            is_json = isinstance(answer.body, dict)
            kind = {"Content-Type": "application/json" if is_json else "text/html"}
            text = json.dumps(answer.body) if is_json else answer.body
            self._write(answer.status, kind | answer.headers, text.encode())

    def _write(self, status, headers, data):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def _matching(self, faults):
        return next((fault for part, fault in list(faults.items()) if part in self.path), None)

    def _is_struck(self, faults):
        fault = next((fault for fault in faults if fault in self.path), None)
        if fault:
            faults.remove(fault)
        return fault is not None

    def handle(self):
        with suppress(OSError):  # The bot or the homeserver stopped during a long poll.
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def running_proxy(synapse, tls=None):
    with Proxy(synapse) as proxy:
        if tls:
            proxy.socket = tls.wrap_socket(proxy.socket, server_side=True)
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.closing.set()
            proxy.shutdown()
