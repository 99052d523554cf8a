"""E-mail: the header lines and the body are one document, and each attachment is another."""

import email
import email.policy
import mimetypes
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from typing import Any

from kgbuild.core import decoding, limits
from kgbuild.core.errors import InputError, UsageError
from kgbuild.core.options import ReadOptions
from kgbuild.core.records import Document
from kgbuild.documents import headers
from kgbuild.documents.formats import Part, html, html_text
from kgbuild.documents.formats.text import normalised
from kgbuild.documents.items import Skipped
from kgbuild.documents.prose import Piece, compose, typed_pieces

_ADDRESSED = ("From", "To", "Cc", "Bcc")
_BETWEEN_NAMES = re.compile(r"(?<=>), ")


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Document | Part | Skipped]:
    message = _parse(data, options.encoding)
    fields = _fields(message, options.encoding)
    if not fields:
        raise InputError("it is corrupt, or not an e-mail: it has no From, To, Date or Subject")
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError("it is encrypted or sealed with S/MIME; save a copy as plain mail")
    parts = list(_leaves(message))
    bodies = [part for part in parts if _is_body(part)]
    lines = [f"{key}: {value}" for key, value in fields.items()]
    if any(part.get_content_subtype() == "html" for part in bodies):
        document = compose(name, [*map(Piece, lines), *_pieces(bodies, options.encoding)])
    else:
        texts = (_text(part, options.encoding) for part in bodies)
        document = Document(name, normalised("\n\n".join(["\n".join(lines), *texts])))
    yield replace(
        document,
        title=fields.get("Subject"),
        date=_day(fields.get("Date", "")),
        author=headers.name_in(fields.get("From", "")),
    )
    yield from (_attachment(name, part) for part in parts if not _is_body(part))


def body_pieces(data: bytes) -> list[Piece]:
    """The text of a web page that was saved as one MIME file."""
    return _pieces([part for part in _leaves(_parse(data, None)) if _is_body(part)], None)


def _parse(data: bytes, encoding: str | None) -> Message:
    if decoding.wide_encoding(data):
        data = decoding.decode(data, encoding).encode()
    try:
        # The older policy leaves a malformed header as it is, where the newer one raises.
        return email.message_from_bytes(
            data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.compat32
        )
    except RecursionError as error:
        raise limits.too_deep() from error


def _leaves(part: Any) -> Iterator[Any]:
    """The parts that hold content. Of several forms of one text, the plain one is taken."""
    if part.get_content_maintype() != "multipart":
        yield part
    elif not part.is_multipart():
        raise InputError("it is corrupt: the boundary between its parts is missing")
    elif part.get_content_subtype() == "alternative":
        forms = part.get_payload()
        plain = (f for f in forms if f.get_content_type() == "text/plain" and _has_text(f))
        for form in [next(plain, None) or forms[-1]] if forms else []:
            yield from _leaves(form)
    else:
        for child in part.get_payload():
            yield from _leaves(child)


def _has_text(part: Any) -> bool:
    return bool(part.get_payload(decode=True).strip())


def _is_body(part: Any) -> bool:
    attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not attached


def _pieces(bodies: list[Any], encoding: str | None) -> list[Piece]:
    found = []
    for part in bodies:
        text = _text(part, encoding)
        is_html = part.get_content_subtype() == "html"
        found += html_text.pieces(html.parse(text)) if is_html else typed_pieces(normalised(text))
    return found


def _text(part: Any, encoding: str | None) -> str:
    data = part.get_payload(decode=True)
    declared = part.get_content_charset()
    # Mail that was saved again keeps its old declaration.
    if not encoding and declared and not decoding.is_utf8(data):
        with suppress(InputError, UsageError):
            return decoding.decode(data, "cp1252" if declared == "iso-8859-1" else declared)
    return decoding.decode(data, declared if declared == "iso-2022-jp" else encoding)


def _fields(message: Message, encoding: str | None) -> dict[str, str]:
    raw: dict[str, list[str]] = {}
    for key, value in message.raw_items():
        data = str(value).encode("utf-8", "surrogateescape")
        raw.setdefault(key.title(), []).append(" ".join(decoding.decode(data, encoding).split()))
    fields = {key: _mailboxes(raw.get(key, []), raw.get(f"X-{key}", [""])[0]) for key in _ADDRESSED}
    if raw.get("Bcc") == raw.get("Cc"):
        del fields["Bcc"]
    fields |= {key: _unescaped(raw.get(key, [""])[0]) for key in ("Date", "Subject")}
    return {key: value for key, value in fields.items() if value}


def _mailboxes(values: list[str], exported: str) -> str:
    """ "A <a>, B <b>". Outlook's exports have the names in a header of their own, `exported`."""
    pairs = getaddresses([value.replace(";", ",").strip(", ") for value in values])
    if not all("@" in address for _, address in pairs):
        return _unescaped(", ".join(values))
    others = _BETWEEN_NAMES.split(exported) if "<" in exported else exported.split(", ")
    shown = []
    for i, (given, address) in enumerate(pairs):
        name = headers.name_in(
            _unescaped(given) or (others[i] if len(others) == len(pairs) else "")
        )
        shown.append(f"{name} <{address}>" if name and "@" not in name else address)
    return ", ".join(shown)


def _unescaped(value: str) -> str:
    """ "=?utf-8?q?Zo=C3=AB?=" -> "Zoë"."""
    with suppress(LookupError, ValueError, MessageError):
        value = str(make_header(decode_header(value)))
    return " ".join(value.split())


def _day(date: str) -> str | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(date).date().isoformat()
    return None


def _attachment(mail: str, part: Any) -> Part | Skipped:
    kind = part.get_content_type()
    file = _unescaped(part.get_filename() or "")
    if kind == "message/rfc822" and part.is_multipart():
        return Part(f"{mail}#{file or 'message.eml'}", part.get_payload(0).as_bytes(), "eml")
    name = f"{mail}#{file or 'attachment' + (mimetypes.guess_extension(kind) or '')}"
    if kind.startswith("image/") and part.get_content_disposition() != "attachment":
        return Skipped(name, "inline picture")
    return Part(name, part.get_payload(decode=True) or b"")
