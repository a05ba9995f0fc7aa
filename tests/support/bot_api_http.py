"""The HTTP side of the local Bot API server."""

import json
import socket
import threading
from contextlib import suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.bot_api_rules import ApiError


class HangUp(Exception):
    """The connection is dropped with no answer."""


class ProxyPage(Exception):
    """The answer comes from something in front of the API, and is not in its JSON."""

    def __init__(self, code, body=b"<html><h1>No.</h1></html>"):
        self.code, self.body = code, body


class Wire(ThreadingHTTPServer):
    """Serves `api.call(token, method, fields)` and `api.download(token, path)` on loopback."""

    request_queue_size = 256

    def __init__(self, api, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.api = api
        self.connections = set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def cut(self):
        self.shutdown()
        self.server_close()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        self.server.api.connections_made += 1
        self.server.connections.add(self.connection)
        with suppress(OSError, HangUp):
            super().handle()
        self.server.connections.discard(self.connection)

    def finish(self):
        with suppress(OSError):
            super().finish()

    def do_GET(self):
        token, _, path = self._path().removeprefix("/file/bot").partition("/")
        self._answer(lambda: self.server.api.download(token, path))

    def do_POST(self):
        token, _, method = self._path().removeprefix("/bot").partition("/")
        fields, api = self._fields(), self.server.api
        self._answer(lambda: _json({"ok": True, "result": api.call(token, method, fields)}))

    def _path(self):
        return unquote(urlsplit(self.path).path)  # Through a proxy, it is a whole URL.

    def _fields(self):
        """Each is a string, or for a file its name and bytes."""
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:
            raise HangUp
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart/"):
            return dict(parse_qsl(body.decode(), keep_blank_values=True))
        form = message_from_bytes(f"Content-Type: {kind}\n\n".encode() + body, policy=policy.HTTP)
        fields = {}
        for part in form.iter_parts():
            name = part.get_param("name", header="Content-Disposition")
            data = part.get_payload(decode=True)
            fields[name] = (part.get_filename(), data) if part.get_filename() else data.decode()
        return fields

    def _answer(self, make):
        try:
            code, body = 200, make()
        except ApiError as error:
            code, body = error.code, _json(error.body)
        except ProxyPage as page:
            code, body = page.code, page.body
        self.send_response(code)
        if isinstance(body, bytes):
            self.send_header("Content-Length", str(len(body)))
            body = [body]
        else:  # Chunks, for as long as they come.
            self.send_header("Connection", "close")
        self.end_headers()
        for chunk in body:
            self.wfile.write(chunk)
            self.wfile.flush()

    def log_message(self, *_):
        pass


def _json(value):
    return json.dumps(value).encode()
