"""The SQLite cache of finished work. A failure of the cache never stops a run."""

import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

FILE = "cache.sqlite3"
# The texts read from files, each document's records, and what models answered.
KINDS = ("texts", "results", "replies")

_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, kind TEXT, value BLOB)"
_WAIT_SECONDS = 30
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def cache_folder(given: str | os.PathLike[str] | None = None) -> Path:
    if chosen := given or os.environ.get("KGBUILD_CACHE_DIR"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("kgbuild") / "results"


def cache_files(folder: Path) -> list[Path]:
    """The files that are ours; the folder may be one of the user's."""
    return sorted(folder.glob(f"{FILE}*"))


class Cache:
    """With no `folder` it holds nothing. Threads may share one, and processes its file."""

    def __init__(self, folder: Path | None, warn: Callable[[str], None]) -> None:
        self.folder = folder
        self._warn = warn
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._was_damaged = False
        self._inode = 0

    def get(self, kind: str, key: str) -> bytes | None:
        with self._lock:
            rows = self._execute("SELECT value FROM entries WHERE key = ?", _digest(kind, key))
            try:
                # SQLite checks its own structure only; zlib's checksum covers the value.
                return zlib.decompress(rows[0][0]) if rows else None
            except (zlib.error, TypeError):
                self._set_aside("an entry fails its checksum")
                return None

    def put(self, kind: str, key: str, value: bytes) -> None:
        if self.folder is not None:
            row = _digest(kind, key), kind, zlib.compress(value, 1)
            self._execute("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", *row)

    def counts(self) -> dict[str, int]:
        rows = self._execute("SELECT kind, count(*) FROM entries GROUP BY kind")
        return dict.fromkeys(KINDS, 0) | dict(rows)

    def close(self) -> None:
        with self._lock, suppress(sqlite3.Error):
            connection, self._connection = self._connection, None
            if connection is not None:
                connection.close()

    def _execute(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            while self.folder is not None:
                try:
                    self._connection = self._connection or self._connect(self.folder)
                    return self._connection.execute(statement, values).fetchall()
                except (sqlite3.DataError, OverflowError):
                    break  # one value too large to keep
                except sqlite3.Error as error:
                    if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                        self._set_aside(str(error))
                    else:
                        self._give_up(str(error))
                except OSError as error:
                    self._give_up(error.strerror or str(error))
            return []

    def _connect(self, folder: Path) -> sqlite3.Connection:
        # It holds the user's text. SQLite gives its side files the mode of the main one.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (folder / FILE).touch(mode=0o600, exist_ok=False)
        self._inode = (folder / FILE).stat().st_ino
        connection = sqlite3.connect(
            folder / FILE, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            _prepare(connection)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _set_aside(self, cause: str) -> None:
        if self._was_damaged or self.folder is None:
            return self._give_up(cause)
        self._was_damaged = True
        self.close()
        path = self.folder / FILE
        with suppress(OSError):
            if path.stat().st_ino == self._inode:  # else another run has just done this
                for side in ("-wal", "-shm"):
                    Path(f"{path}{side}").unlink(missing_ok=True)
                path.replace(f"{path}.damaged").chmod(0o600)
        return self._warn(f"the cache is damaged ({cause}); it was set aside as {path}.damaged")

    def _give_up(self, cause: str) -> None:
        self.close()
        self._warn(f"the cache in {self.folder} cannot be used ({cause}); going on without it")
        self.folder = None


def _prepare(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute(_SCHEMA)
            return
        except sqlite3.OperationalError as error:
            # When two runs make the file at once, SQLite refuses one rather than let it wait.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _digest(kind: str, key: str) -> bytes:
    return sha256(f"{kind} {key}".encode(errors="surrogatepass")).digest()


class Replies(MutableMapping[str, str]):
    """The cache as the engines see it. Keys are stored hashed, so they cannot be listed."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def __getitem__(self, key: str) -> str:
        if (value := self._cache.get("replies", key)) is None:
            raise KeyError(key)
        return value.decode(errors="surrogatepass")

    def __setitem__(self, key: str, value: str) -> None:
        self._cache.put("replies", key, value.encode(errors="surrogatepass"))

    def __delitem__(self, key: str) -> None:
        self._cache._execute("DELETE FROM entries WHERE key = ?", _digest("replies", key))

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return self._cache.counts()["replies"]

    def __iter__(self) -> Iterator[str]:
        raise TypeError("cached replies cannot be listed")
