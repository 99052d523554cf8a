"""`kgbuild cache`."""

import json

import typer

from kgbuild.cli import Command
from kgbuild.cli.common import CacheDir, Json, Quiet, printable, say, warn
from kgbuild.cli.config import Config
from kgbuild.runtime.cache import FILE, Cache, cache_files, cache_folder

app = typer.Typer(help="Show or clear the cache of finished work.")


@app.command(cls=Command)
def info(cache_dir: CacheDir = None, as_json: Json = False, config: Config = None) -> None:
    """Show where the cache is, and what it holds."""
    folder = cache_folder(cache_dir)
    cache = Cache(folder if (folder / FILE).exists() else None, warn)
    counts = cache.counts()
    cache.close()
    size = sum(path.stat().st_size for path in cache_files(folder))
    if as_json:
        print(json.dumps({"folder": str(folder), "bytes": size, **counts}))
        return
    print(f"Folder:   {printable(str(folder))}")
    print(f"Size:     {size / 1e6:,.1f} MB")
    print(f"Texts:    {counts['texts']:,} read from files")
    print(f"Results:  {counts['results']:,} for documents")
    print(f"Replies:  {counts['replies']:,} from models")


@app.command(cls=Command)
def clear(cache_dir: CacheDir = None, quiet: Quiet = False, config: Config = None) -> None:
    """Delete the cache. Downloaded models, and other files in its folder, stay."""
    folder = cache_folder(cache_dir)
    freed = 0
    for path in cache_files(folder):
        freed += path.stat().st_size
        path.unlink()
    say(f"Cleared {freed / 1e6:,.1f} MB from {printable(str(folder))}", quiet=quiet)
