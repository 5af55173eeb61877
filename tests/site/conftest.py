import ssl
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from games import outside

NAME = "hooks.example.org"


class Endpoint(HTTPServer):
    """Stands for a push service or a chat server."""

    status, drips = 201, False

    def __init__(self, pem):
        super().__init__(("127.0.0.1", 0), Handler)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(pem)
        self.url = f"https://{NAME}:{self.server_port}"
        self.connections, self.requests = 0, []

    def get_request(self):
        connection, peer = super().get_request()
        self.connections += 1
        return self.tls.wrap_socket(connection, server_side=True), peer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        with suppress(OSError):
            while self.server.drips:
                self.wfile.write(b"H")
                time.sleep(0.01)
            self.send_response(self.server.status)
            self.send_header("Location", f"{self.server.url}/elsewhere")
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def pem(tmp_path_factory):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={NAME}")
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    certificate = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), False).sign(
        key, hashes.SHA256()
    )
    form = serialization.Encoding.PEM
    path = tmp_path_factory.mktemp("tls") / "endpoint.pem"
    secret = key.private_bytes(form, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(form) + secret)
    return path


@pytest.fixture
def private_endpoint(pem, monkeypatch):
    """A server on loopback, to which every name leads."""
    server = Endpoint(pem)
    monkeypatch.setattr(outside, "tls_context", lambda: ssl.create_default_context(cafile=pem))
    look_up = outside.socket.getaddrinfo
    monkeypatch.setattr(outside.socket, "getaddrinfo", lambda _host, *rest, **more: look_up("127.0.0.1", *rest, **more))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def endpoint(private_endpoint, monkeypatch):
    """The same, taken for a public one."""
    is_public = outside.is_public
    monkeypatch.setattr(outside, "is_public", lambda address: address == "127.0.0.1" or is_public(address))
    return private_endpoint
