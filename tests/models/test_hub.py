"""Fetching from the hub, through its real client and a stand-in on loopback."""

import hashlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler

import pytest

from kgbuild.core.errors import EngineError
from kgbuild.models import encoder, hub
from tests.small_engines import Listener

COMMIT = "a" * 40


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self, body=b"{}"):
        gated = self.server.gated and "/resolve/" in self.path
        self.send_response(401 if gated else 200)
        etag = hashlib.sha1(self.path.encode()).hexdigest()
        headers = {"X-Error-Code": "GatedRepo"} if gated else {"ETag": etag}
        for name, value in (headers | {"X-Repo-Commit": COMMIT}).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()

    def do_GET(self):
        content = {}
        if "/resolve/" in self.path:
            self.server.fetched.append(self.path.split("/")[-1])
        else:
            content = {"id": "a/b", "siblings": [{"rfilename": f} for f in self.server.files]}
        body = json.dumps(content).encode()
        self.do_HEAD(body)
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def point_at(tmp_path, monkeypatch):
    """Gives the client an empty cache, no token, and a port of this machine for a hub."""
    from huggingface_hub import HfApi, constants, hf_hub_url

    def point(port):
        api = HfApi(f"http://127.0.0.1:{port}", token=False)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr("huggingface_hub.model_info", api.model_info)
        monkeypatch.setattr("huggingface_hub.hf_hub_download", api.hf_hub_download)
        assert hf_hub_url("a/b", "c", endpoint=api.endpoint).startswith(api.endpoint)

    return point


@pytest.fixture
def site(point_at):
    with Listener(("127.0.0.1", 0), Hub) as httpd:
        httpd.files, httpd.fetched, httpd.gated = ["model.safetensors", "config.json"], [], False
        threading.Thread(target=httpd.serve_forever, args=(0.005,), daemon=True).start()
        point_at(httpd.server_port)
        yield httpd
        httpd.shutdown()


def fetch(name="some/model", offline=False):
    return hub.folder_of(name, "--flag", "neural", offline, print)


@pytest.mark.parametrize(
    ("others", "weights"),
    [
        (["pytorch_model.bin", "onnx/config.json", "trainer_state.json"], ["model.safetensors"]),
        (["pytorch_model.generator.bin"], ["pytorch_model.bin"]),
        ([], ["pytorch_model-00001-of-00002.bin", "pytorch_model-00002-of-00002.bin"]),
    ],
)
def test_only_what_a_loader_reads_is_fetched_and_the_weights_last(site, others, weights):
    small = ["config.json", "merges.txt", "tokenizer.json"]
    site.files = [*weights, *others, *small]
    assert fetch() == fetch(offline=True)
    assert site.fetched == [*small, *weights]


def test_a_gated_model_says_to_log_in(site):
    site.gated = True
    with pytest.raises(EngineError, match=r"gated.*hf auth login"):
        fetch()


def test_the_cache_s_older_variable_is_read_offline(site, tmp_path, monkeypatch):
    folder = fetch()
    monkeypatch.delenv("HF_HUB_CACHE")
    monkeypatch.setenv("HUGGINGFACE_HUB_CACHE", str(tmp_path))
    assert fetch(offline=True) == folder


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "hanging"])
@pytest.mark.parametrize("offline", [False, True])
def test_with_no_network_it_names_the_command(point_at, monkeypatch, listening, offline):
    monkeypatch.setattr(hub, "_ANSWER_SECONDS", 0.05)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listening:
            own.listen()
        point_at(own.getsockname()[1])
        with pytest.raises(EngineError, match="kgbuild models pull relations-multilingual"):
            encoder.fetch(encoder.MULTILINGUAL, offline, print)


@pytest.mark.parametrize("name", ["relations", "mapper-en"])
def test_an_encoder_is_listed_and_pulled_with_its_size_and_licence(site, cli, name):
    def row():
        return next(x for x in cli("models", "list").out.splitlines() if x.startswith("relations "))

    assert "absent" in row()
    pulled = cli("models", "pull", name)
    assert pulled.status == 0 and "91 MB, licence: Apache-2.0" in pulled.err
    assert "installed" in row()
