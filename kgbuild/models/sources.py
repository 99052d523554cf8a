"""Where spaCy's pipelines come from. Each source unpacks one, checked, and gives its folder."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from kgbuild.models.catalog import PIPELINE_VERSION
from kgbuild.models.hub import first_line

CHANNEL_VARIABLE = "KGBUILD_CONDA_CHANNEL"
RELEASES = "https://github.com/explosion/spacy-models/releases/download"

# `digest` of each default pipeline's data. It does not depend on the archive that carried it.
DIGESTS = {
    "en_core_web_md": "9cdcbbe31dbb9aa5235f8e935249c2e6812f0579e5a41862fa0ae62e85efb9b8",
    "fr_core_news_md": "71179625d4be16648f3cb2e5cdaa0dabebb8766784c1e9e66ed8fa52460b1f00",
    "de_core_news_md": "4069f67be519718afe7d2d0231986fbaa697301be4eb81e1fc516fea4d245229",
    "es_core_news_md": "3cd71d8018a0d1cc4618737a88f6cb24b6a1efa9cfb0a34246b626460573cb42",
    "it_core_news_md": "46b164df174b0a4cb7a4de1add25a52dca0f281211ba56a43e34dd3e21450794",
    "pt_core_news_md": "b14cd7a58067936d65407e45570781bd003989e09ace0deb58387162ae5f81ac",
}

Source = Callable[[str, Path], Path]


class SourceError(Exception):
    """One source failed; the next may still work."""


def sources_of(name: str) -> list[tuple[str, Source]]:
    """A user who names a channel, such as a mirror behind a firewall, gets that one alone."""
    if channel := os.environ.get(CHANNEL_VARIABLE):
        return [(CHANNEL_VARIABLE, lambda name, folder: from_conda(name, folder, channel))]
    found: list[tuple[str, Source]] = [("conda-forge", from_conda)]
    if name in DIGESTS:
        found.append(("spaCy's releases", from_release))
    return found


def from_conda(name: str, folder: Path, channel: str = "conda-forge") -> Path:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    try:
        # In a thread of its own, since the caller may have an event loop running (a notebook).
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, _unpack_conda(name, folder, channel)).result()
    except SourceError:
        raise
    except Exception as error:  # rattler's errors have no common class
        raise SourceError(first_line(error)) from error
    return _data(name, folder / "package" / "site-packages")


async def _unpack_conda(name: str, folder: Path, channel: str) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    client = rattler.Client.default_client(max_retries=1)
    gateway = rattler.Gateway(cache_dir=folder / "index", client=client)
    spec = f"spacy-model-{name} =={PIPELINE_VERSION}"
    found = await gateway.query([channel], ["noarch"], [spec], recursive=False)
    records = [record for subdir in found for record in subdir if record.sha256]
    if not records:
        raise SourceError(f"it has no {spec}")
    record = max(records, key=lambda record: (record.build_number, record.file_name))
    sha256, _ = await download_and_extract(client, record.url, folder / "package", record.sha256)
    # Compared here as well, so that the check does not depend on the release of rattler.
    if sha256 != record.sha256:
        raise SourceError("the download does not match its SHA-256 checksum")


def from_release(name: str, folder: Path) -> Path:
    import zipfile

    import httpx

    release = f"{name}-{PIPELINE_VERSION}"
    url = f"{RELEASES}/{release}/{release}-py3-none-any.whl"
    folder.mkdir()
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=20) as reply:
            reply.raise_for_status()
            with open(folder / "wheel", "wb") as file:
                file.writelines(reply.iter_bytes())
        with zipfile.ZipFile(folder / "wheel") as wheel:
            wheel.extractall(folder / "package")
    except (httpx.HTTPError, zipfile.BadZipFile, ValueError) as error:  # the last is a bad proxy
        raise SourceError(first_line(error)) from error
    data = _data(name, folder / "package")
    if digest(data) != DIGESTS[name]:
        raise SourceError("the download does not match its SHA-256 checksum")
    return data


def digest(folder: Path) -> str:
    """SHA-256 over the names and contents of a folder's files."""
    total = hashlib.sha256()
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    for name in sorted(files):
        total.update(name.encode() + b"\0" + hashlib.sha256(files[name].read_bytes()).digest())
    return total.hexdigest()


def _data(name: str, packages: Path) -> Path:
    data = packages / name / f"{name}-{PIPELINE_VERSION}"
    if not (data / "config.cfg").is_file():
        raise SourceError("the package holds no pipeline")
    return data
