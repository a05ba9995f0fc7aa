"""A proxy on loopback that speaks HTTP and SOCKS 5, asks for a password, and resolves no names."""

import socket
from base64 import b64encode
from contextlib import contextmanager, suppress
from select import select
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import quote, urlsplit

USER, PASSWORD = "oddie", "hunter:2/sesame"


class ForwardProxy(ThreadingTCPServer):
    """`routes` gives the port on 127.0.0.1 for each `host:port` that it serves."""

    daemon_threads = True

    def __init__(self, routes):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = routes
        self.targets = []

    def url(self, scheme, password=PASSWORD):
        return f"{scheme}://{USER}:{quote(password, safe='')}@127.0.0.1:{self.server_address[1]}"


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        with suppress(OSError):
            is_socks = self.request.recv(1, socket.MSG_PEEK) == b"\5"
            self._socks() if is_socks else self._http()

    def _socks(self):
        self._counted(after=1)
        self.wfile.write(b"\5\2")
        login = self._counted(after=1).decode(), self._counted().decode()
        if login != (USER, PASSWORD):
            self.wfile.write(b"\1\1")
            return
        self.wfile.write(b"\1\0")
        host = self._counted(after=4).decode()
        port = int.from_bytes(self.rfile.read(2))
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self._relay(f"{host}:{port}")

    def _counted(self, after=0):
        return self.rfile.read(self.rfile.read(after + 1)[-1])

    def _http(self):
        method, target, version = self.rfile.readline().decode().split()
        headers = b"".join(iter(self.rfile.readline, b"\r\n"))
        if b64encode(f"{USER}:{PASSWORD}".encode()) not in headers:
            self.wfile.write(b"HTTP/1.0 407 Proxy Authentication Required\r\n\r\n")
        elif method == "CONNECT":
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
            self._relay(target)
        else:
            host = urlsplit(target).netloc
            line = f"{method} {target.removeprefix(f'http://{host}')} {version}\r\n"
            self._relay(host, line.encode() + headers + b"\r\n")

    def _relay(self, target, start=b""):
        self.server.targets.append(target)
        with socket.create_connection(("127.0.0.1", self.server.routes[target])) as upstream:
            upstream.sendall(start)
            other = {upstream: self.request, self.request: upstream}
            while True:
                for source in select(list(other), [], [])[0]:
                    if not (data := source.recv(65536)):
                        return
                    other[source].sendall(data)


@contextmanager
def running_forward_proxy(routes):
    with ForwardProxy(routes) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
