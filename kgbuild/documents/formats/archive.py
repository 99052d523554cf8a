"""A ZIP archive, whose files are read as those of a folder are."""

from collections.abc import Iterator

from kgbuild.core import limits
from kgbuild.core.errors import InputError
from kgbuild.core.options import ReadOptions
from kgbuild.core.outcome import Failure
from kgbuild.documents.formats import Part, is_hidden, reason_to_pass_over
from kgbuild.documents.formats.package import Package
from kgbuild.documents.items import Skipped

# An Office file is an archive too. It gets here when its name does not tell.
_OFFICE = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx", "ppt/presentation.xml": "pptx"}


def read(name: str, data: bytes, options: ReadOptions) -> Iterator[Part | Skipped | Failure]:
    package = Package(data, "zip")
    if office := next((format for part, format in _OFFICE.items() if part in package.sizes), None):
        yield Part(name, data, office)
        return
    if len(package.sizes) > limits.ARCHIVE_FILES:
        raise InputError(f"it holds over the limit of {limits.ARCHIVE_FILES:,} files; unpack it")
    reasons = {
        file: "hidden" if any(map(is_hidden, file.split("/"))) else reason_to_pass_over(file)
        for file in sorted(package.sizes)
    }
    limits.check_contents_size(sum(package.sizes[file] for file in reasons if not reasons[file]))
    for file, reason in reasons.items():
        inner = f"{name}#{file}"
        try:
            yield Skipped(inner, reason) if reason else Part(inner, package.read(file))
        except InputError as error:
            yield Failure(inner, str(error))
