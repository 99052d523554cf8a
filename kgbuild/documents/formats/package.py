"""Opens an Office file's ZIP container, within the size limits."""

import io
import posixpath
import zipfile
import zlib
from lzma import LZMAError
from typing import Any

from lxml import etree

from kgbuild.core import limits
from kgbuild.core.errors import InputError

OLE = b"\xd0\xcf\x11\xe0"
LOCKED = "it is password-protected; save a copy without the password"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, LZMAError),
    *(EOFError, NotImplementedError, ValueError, OSError),
)


def check_unlocked(data: bytes) -> None:
    """Office wraps an encrypted file in its old format."""
    if data.startswith(OLE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(LOCKED)


class Package:
    """`kind` is the usual extension of such a file, for messages."""

    def __init__(self, data: bytes, kind: str) -> None:
        check_unlocked(data)
        if data.startswith(OLE):
            raise InputError(f"it is in an old Office format; save it as .{kind}")
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise InputError(f"it is corrupt, or not a .{kind} file") from error
        self.sizes = {e.filename: e.file_size for e in self._archive.infolist() if not e.is_dir()}

    def check_xml_size(self) -> None:
        # zipfile never unpacks more than the size that an entry states.
        parts = (size for name, size in self.sizes.items() if "media/" not in name)
        if sum(parts) > limits.UNPACKED_BYTES:
            raise limits.too_large("its unpacked size", limits.UNPACKED_BYTES)

    def read(self, name: str) -> bytes:
        limits.check_file_size(self.sizes[name])
        try:
            return self._archive.read(name)
        except _DAMAGE as error:
            raise InputError(f"it is corrupt: {name} cannot be unpacked ({error})") from error
        except RuntimeError as error:
            raise InputError(LOCKED) from error

    def xml(self, name: str) -> Any:
        """The root element of a part; None if there is no such part."""
        if name not in self.sizes:
            return None
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise limits.too_deep(limits.ELEMENT_NESTING) from error
            raise InputError(f"it is corrupt: {name} is not valid XML ({error.msg})") from error

    def links(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that `part` refers to, by id. "" is the package itself."""
        folder, file = posixpath.split(part)
        links = self.xml(posixpath.join(folder, "_rels", f"{file}.rels"))
        return {
            link.get("Id"): posixpath.normpath(
                posixpath.join(folder, link.get("Target", ""))
            ).lstrip("/")
            for link in (() if links is None else links.iter("{*}Relationship"))
            if link.get("Type", "").lower().endswith(f"/{kind.lower()}")
        }
