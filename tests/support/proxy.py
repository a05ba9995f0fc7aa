"""A forward proxy on loopback, for HTTP and SOCKS5. It leads only to ports of 127.0.0.1."""

import select
import socket
import threading
from base64 import b64encode
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import quote, urlsplit

USER, PASSWORD = "ada", "hush/n0w"


class Proxy(ThreadingTCPServer):
    """Everything goes to `port`, but for each `host:port` that `routes` gives another."""

    daemon_threads = True

    def __init__(self, port, routes=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = port
        self.routes = routes or {}
        self.targets = []
        self.password = PASSWORD
        self.served = 0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def url(self, scheme):
        return f"{scheme}://{USER}:{quote(PASSWORD, '')}@127.0.0.1:{self.server_address[1]}"


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        with suppress(OSError):
            is_socks = self.request.recv(1, socket.MSG_PEEK) == b"\x05"
            head = self._socks() if is_socks else self._http()
            if head is not None:
                self.server.served += 1
                self._relay(head)

    def _counted(self):
        return self.rfile.read(self.rfile.read(1)[0])

    def _socks(self):
        self.rfile.read(1), self._counted()
        self.wfile.write(b"\x05\x02")
        _, user, password = self.rfile.read(1), self._counted(), self._counted()
        if (user.decode(), password.decode()) != (USER, self.server.password):
            self.wfile.write(b"\x01\x01")
            return None
        self.wfile.write(b"\x01\x00")
        is_name = self.rfile.read(4)[3] == 3
        host = self._counted().decode() if is_name else socket.inet_ntoa(self.rfile.read(4))
        self.target = f"{host}:{int.from_bytes(self.rfile.read(2))}"
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        return b""

    def _http(self):
        head = b"".join(iter(self.rfile.readline, b"\r\n")) if self.request.recv(1, 2) else b""
        if b64encode(f"{USER}:{self.server.password}".encode()) in head:
            return self._opening(head)
        # As Squid does, the page quotes the request, with its credentials.
        status = b"HTTP/1.1 407 Proxy Authentication Required\r\nConnection: close\r\n"
        self.wfile.write(status + b"Content-Length: %d\r\n\r\n" % len(head) + head)
        return None

    def _opening(self, head):
        """What the server is sent first."""
        method, target = head.decode().split()[:2]
        if method == "CONNECT":
            self.target = target
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            return b""
        self.target = urlsplit(target).netloc
        return head.replace(f"http://{self.target}".encode(), b"", 1) + b"\r\n"

    def _relay(self, head):
        self.server.targets.append(self.target)
        port = self.server.routes.get(self.target, self.server.port)
        with socket.create_connection(("127.0.0.1", port)) as server:
            server.sendall(head)
            while True:
                source = select.select([self.request, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                (server if source is self.request else self.request).sendall(data)
