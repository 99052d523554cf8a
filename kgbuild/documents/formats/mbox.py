"""A mailbox: mails one after another, each under a line that begins "From "."""

import re
from collections.abc import Iterator

from kgbuild.core import decoding
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.documents.formats import Part

# A sentence of a body may begin that way too, but it has no time of day and no header below it.
_SEPARATOR = re.compile(
    rb"(?:^|(?<=\r))From [^\r\n]*\d:\d\d[^\r\n]*[\r\n]+(?=[\w-]+:)", re.MULTILINE
)
_ESCAPED = re.compile(rb"^>(?=>*From )", re.MULTILINE)


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Part]:
    if decoding.wide_encoding(data):
        data = decoding.decode(data, options.encoding).encode()
    above, *mails = _SEPARATOR.split(data.removeprefix(b"\xef\xbb\xbf"))
    if above.strip():
        raise InputError('it is corrupt, or not a mailbox: it does not begin with a "From " line')
    for number, mail in enumerate(mails, 1):
        yield Part(f"{name}#{number}", _ESCAPED.sub(b"", mail), "eml")
