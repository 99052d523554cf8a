import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(
            self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        )
        reply = json.dumps({"choices": [{"message": {"content": self.server.reply}}]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    """A server on this machine that gives `reply` as a chat completion, and records `bodies`."""
    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.url, mock.reply, mock.bodies = f"http://127.0.0.1:{mock.server_port}/v1", "", []
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        yield mock
        mock.shutdown()
