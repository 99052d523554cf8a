"""Getting a parser, from a conda channel that the test serves on loopback."""

import hashlib
import importlib.util
import io
import json
import socket
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kgbuild.core.errors import EngineError
from kgbuild.models import catalog, sources
from kgbuild.models.download import ensure_pipeline

NAME = "it_core_news_md"
DATA = f"{NAME}/{NAME}-3.8.0"
FILES = {"config.cfg": b"[nlp]\n", "meta.json": b'{"lang": "it", "version": "3.8.0"}'}


class Channel:
    def __init__(self, folder):
        self.folder = folder
        self.requests = []
        channel = self

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                channel.requests.append((self.command, self.path))

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def publish(self, sha256=None, keep=1.0):
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:bz2") as tar:
            for name, content in FILES.items():
                member = tarfile.TarInfo(f"site-packages/{DATA}/{name}")
                member.size = len(content)
                tar.addfile(member, io.BytesIO(content))
        content = archive.getvalue()
        file = f"spacy-model-{NAME}-3.8.0-0.tar.bz2"
        record = {
            "name": f"spacy-model-{NAME}",
            "version": "3.8.0",
            "build": "0",
            "build_number": 0,
            "depends": [],
            "subdir": "noarch",
            "sha256": sha256 or hashlib.sha256(content).hexdigest(),
        }
        noarch = self.folder / "noarch"
        noarch.mkdir(exist_ok=True)
        (noarch / file).write_bytes(content[: int(len(content) * keep)])
        (noarch / "repodata.json").write_text(json.dumps({"packages": {file: record}}))

    @property
    def downloads(self):
        return sum(verb == "GET" and path.endswith(".tar.bz2") for verb, path in self.requests)


@pytest.fixture
def models(tmp_path, monkeypatch):
    monkeypatch.setenv(catalog.FOLDER_VARIABLE, str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(catalog, "installed_pipeline", lambda name: None)
    return tmp_path / "models"


@pytest.fixture
def channel(tmp_path, models, monkeypatch):
    (tmp_path / "channel").mkdir()
    served = Channel(tmp_path / "channel")
    monkeypatch.setenv(sources.CHANNEL_VARIABLE, served.url)
    monkeypatch.setattr(sources, "RELEASES", served.url)
    yield served
    served.server.shutdown()
    served.server.server_close()


def fetch(lines=None, offline=False):
    return ensure_pipeline(NAME, offline=offline, notify=([] if lines is None else lines).append)


def contents(models):
    return [path.name for path in models.iterdir() if path.suffix != ".lock"]


def test_first_use_fetches_once_and_names_size_and_licence(channel, models):
    channel.publish()
    lines = []
    folder = fetch(lines)
    assert fetch(lines) == fetch(lines, offline=True) == folder
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == FILES
    [line] = lines
    assert "37 MB" in line and "CC BY-NC-SA 3.0, non-commercial" in line
    assert channel.downloads == 1 and contents(models) == [folder.name]


def test_runs_that_start_together_share_one_download(channel):
    channel.publish()
    with ThreadPoolExecutor(3) as pool:
        folders = set(pool.map(lambda _: fetch(), range(3)))
    assert len(folders) == 1 and channel.downloads == 1


@pytest.mark.parametrize("fault", [{"sha256": "0" * 64}, {"keep": 0.5}])
def test_a_bad_download_leaves_nothing_and_the_next_try_works(channel, models, fault):
    channel.publish(**fault)
    with pytest.raises(EngineError, match=f"cannot fetch the parser {NAME}"):
        fetch()
    assert contents(models) == []
    channel.publish()
    assert fetch().is_dir()


def test_the_remains_of_a_killed_run_are_cleared(channel, models):
    channel.publish()
    (models / f".{NAME}.partial-x" / "0").mkdir(parents=True)
    (models / f"{NAME}-3.8.0").mkdir()
    folder = fetch()
    assert contents(models) == [folder.name] and (folder / "config.cfg").exists()


def test_offline_asks_no_server_and_says_what_to_run(channel):
    with pytest.raises(EngineError, match=f"--offline.*kgbuild models pull {NAME}"):
        fetch(offline=True)
    assert channel.requests == []


def test_no_network_says_what_to_run(models, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(sources.CHANNEL_VARIABLE, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(EngineError, match=f"python -m spacy download {NAME}"):
            fetch()


def test_a_folder_that_cannot_be_made_names_the_variable(channel, models):
    models.write_text("a file")
    with pytest.raises(EngineError, match=catalog.FOLDER_VARIABLE):
        fetch()


def test_the_second_source_serves_when_the_first_fails_and_is_checked_too(channel, monkeypatch):
    empty_channel = partial(sources.from_conda, channel=channel.url)
    monkeypatch.delenv(sources.CHANNEL_VARIABLE)
    monkeypatch.setattr(sources, "from_conda", empty_channel)
    release = channel.folder / f"{NAME}-3.8.0"
    release.mkdir()
    with zipfile.ZipFile(release / f"{NAME}-3.8.0-py3-none-any.whl", "w") as wheel:
        for name, content in FILES.items():
            wheel.writestr(f"{DATA}/{name}", content)
        wheel.extractall("unpacked")
    with pytest.raises(EngineError, match="releases: the download does not match"):
        fetch()
    monkeypatch.setitem(
        sources.DIGESTS, NAME, sources.digest(release.parent.parent / "unpacked" / DATA)
    )
    assert (fetch() / "meta.json").read_bytes() == FILES["meta.json"]


@pytest.mark.parametrize(("version", "used"), [("3.8.0", True), ("3.5.0", False)])
def test_an_installed_package_comes_first_if_it_fits(tmp_path, monkeypatch, version, used):
    data = tmp_path / "site" / NAME / f"{NAME}-{version}"
    data.mkdir(parents=True)
    (data.parent / "__init__.py").write_text("raise RuntimeError('must not be imported')")
    (data / "config.cfg").touch()
    (data / "meta.json").write_text(json.dumps({"version": version}))
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert (catalog.find_pipeline(NAME) == data) is used


def test_the_transformer_pipeline_says_what_it_needs(models, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(EngineError, match="pip install 'spacy-curated-transformers>="):
        ensure_pipeline("en_core_web_trf", offline=True, notify=print)


def status(cli, name):
    rows = json.loads(cli("models", "list", "--json").out)["models"]
    return next(row["status"] for row in rows if row["name"] == name)


def test_pull_list_and_remove(cli, channel):
    channel.publish()
    assert status(cli, NAME) == "absent"
    pulled = cli("models", "pull", "it")
    assert pulled.status == 0 and "non-commercial" in pulled.err and pulled.out == ""
    row = next(line for line in cli("models", "list").out.splitlines() if line.startswith(NAME))
    assert "installed" in row and "37 MB" in row and "CC BY-NC-SA" in row
    assert cli("models", "remove", NAME).status == 0
    assert status(cli, NAME) == "absent"


def test_an_unknown_name_is_bad_usage_and_fetches_nothing(cli, channel):
    outcome = cli("models", "pull", "it", "../klingon")
    assert outcome.status == 2 and "en_core_web_md" in outcome.err and channel.requests == []


def test_a_pulled_propositioner_is_noted_until_it_is_removed(cli, models, tmp_path):
    if not importlib.util.find_spec("transformers"):
        pytest.skip("needs the neural extra")
    student = tmp_path / "student"
    student.mkdir()
    assert "config.json" in cli("models", "pull", "propositioner", "--from", student).err
    assert catalog.pulled("propositioner") is None
    (student / "config.json").write_text("{}")
    assert cli("models", "pull", "propositioner", "--from", student).status == 0
    assert (
        catalog.pulled("propositioner") == student and status(cli, "propositioner") == "installed"
    )
    cli("models", "remove", "propositioner")
    assert catalog.pulled("propositioner") is None and student.exists()


def test_the_catalogue_lists_the_engines_default_models():
    from kgbuild.models.encoder import ENGLISH, MULTILINGUAL
    from kgbuild.scoring.verify import DEFAULT_MODEL

    listed = {repo for model in catalog.MODELS.values() for repo in model.repos}
    assert listed >= {ENGLISH, MULTILINGUAL, DEFAULT_MODEL}
