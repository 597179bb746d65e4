"""A stand-in on loopback for a browser's push service, with the browsers that it serves."""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

HANG = "hang"


def written(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        key, secret = service.browsers[self.path]
        token = self.headers["Authorization"]
        assert Vapid.verify(token)
        service.received.append(
            SimpleNamespace(
                told=json.loads(http_ece.decrypt(body, private_key=key, auth_secret=secret)),
                claims=json.loads(urlsafe_b64decode(token.split(".")[1] + "==")),
                key=token.partition("k=")[2],
                ttl=int(self.headers["TTL"]),
            )
        )
        status, headers = service.answers.pop(0) if service.answers else (201, {})
        if status == HANG:
            service.is_over.wait()
            return
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *line):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, context):
        super().__init__(("127.0.0.1", 0), Handler)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.browsers, self.received, self.answers, self.is_over = {}, [], [], Event()

    def new_browser(self):
        """What it sends to the site to subscribe."""
        key, secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.browsers[path := f"/send/{len(self.browsers)}"] = key, secret
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": written(point), "auth": written(secret)}
        return {"endpoint": f"https://{self.host}{path}", **keys}


@contextmanager
def push_service(context):
    with PushService(context) as service:
        Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        yield service
        service.is_over.set()
        service.shutdown()
