"""A reverse proxy on loopback in front of the test homeserver, which can be told to fail."""

from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.support.synapse import PATIENCE


class Proxy(ThreadingHTTPServer):
    """Each fault is part of a path. It strikes the next such request, and is then removed."""

    def __init__(self, synapse):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.synapse = synapse
        self.lost_requests = []
        self.lost_answers = []
        self.paths = []
        self.before_request = lambda path, body: None
        """It may wait, or give the status with which to refuse the request."""


class _Handler(BaseHTTPRequestHandler):
    def _forward(self):
        self.server.paths.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if status := self.server.before_request(self.path, body):
            self.send_error(status)
            return
        if self._is_struck(self.server.lost_requests):
            self.send_error(502)
            return
        with closing(HTTPConnection("127.0.0.1", self.server.synapse.port, PATIENCE)) as upstream:
            upstream.request(self.command, self.path, body, dict(self.headers))
            answer = upstream.getresponse()
            data = answer.read()
        if self._is_struck(self.server.lost_answers):
            self.send_error(502)
            return
        self.send_response(answer.status)
        self.send_header("Content-Type", answer.headers["Content-Type"])
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PUT = _forward  # noqa: N815

    def _is_struck(self, faults):
        fault = next((fault for fault in faults if fault in self.path), None)
        if fault:
            faults.remove(fault)
        return fault is not None

    def handle(self):
        with suppress(ConnectionError):  # The bot or the homeserver stopped during a long poll.
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def running_proxy(synapse):
    with Proxy(synapse) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
