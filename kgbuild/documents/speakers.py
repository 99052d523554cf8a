"""Who wrote or said each block: the senders in a thread of mails, the speakers of a transcript."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from kgbuild.core.records import Block
from kgbuild.documents import headers, words

_NAME_WORD = r"[A-ZÀ-Þ][\w.'’-]{0,30}"
_NAME = rf"{_NAME_WORD}(?: (?:(?:van|von|der|de|da|di|la|al|bin) )*(?:{_NAME_WORD}|\d\d?)){{0,4}}"
_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?"
_ROLE = r"(?: ?\([^()\n]{1,80}\)|(?:,| [-–—]{1,2}) [A-ZÀ-Þ][^:\n]{1,80})"
# "Anna Roth (CEO): Thank you."
TURN = re.compile(rf"(?:{_TIME} )?({_NAME}){_ROLE}?(?: {_TIME})? ?:(?:\s+|\Z)")
# "Anna Roth -- Chief Executive Officer", on a line above what she says.
_NAME_LINE = re.compile(rf"({_NAME})(?:{_ROLE}|\s+{_TIME})?")
# A deposition does not name who asks and who answers.
_QUESTION_OR_ANSWER = re.compile(r"[QA][.:]\s")
_WORD = re.compile(r"[^\W\d_]+")
_QUOTES = re.compile(r"(?:\A|\n)([ \t]*>[> \t]*)\Z")


def with_speakers(
    text: str, blocks: Sequence[Block], depths: Sequence[int] = ()
) -> tuple[Block, ...]:
    """The blocks with their speakers, and a mail's header lines as fields.

    `depths` says how deeply each is quoted, where the text has no ">" to show it.
    """
    texts = ["" if b.kind in ("cell", "code") else text[b.start : b.end] for b in blocks]
    keys = list(_header_keys(texts))
    if any(keys) or any(map(headers.is_forwarding_line, texts)):
        depths = depths or [quote_depth(text, block) for block in blocks]
        senders = list(_senders(texts, keys, depths))
    else:
        senders = [None] * len(blocks)
    turns = _turns([("" if key else t) for t, key in zip(texts, keys, strict=True)], blocks)
    return tuple(
        replace(block, kind="field", header=key, speaker=sender)
        if key
        else replace(block, speaker=turn or sender)
        if turn or sender
        else block
        for block, key, sender, turn in zip(blocks, keys, senders, turns, strict=True)
    )


def quote_depth(text: str, block: Block) -> int:
    marks = _QUOTES.search(text, max(0, block.start - 60), block.start)
    return marks[1].count(">") if marks else 0


def _header_keys(texts: list[str]) -> Iterator[str | None]:
    """A line "From: 1990" by itself is no header: a mail has several."""
    for _, group in groupby(map(headers.header_key, texts), bool):
        keys = list(group)
        is_mail = len(set(keys)) > 1 and ("From" in keys or "To" in keys)
        yield from keys if is_mail else [None] * len(keys)


def _senders(
    texts: list[str], keys: list[str | None], depths: Sequence[int]
) -> Iterator[str | None]:
    by_depth: dict[int, str | None] = {}
    for i, (text, key, depth) in enumerate(zip(texts, keys, depths, strict=True)):
        if key == "From" or (key and not (i and keys[i - 1])):
            by_depth[depth] = _sender(texts, keys, i)
        elif headers.is_forwarding_line(text):
            by_depth[depth] = None
        yield by_depth.get(depth)
        if not key and headers.is_attribution(text) and i + 1 < len(texts):
            # With no ">" on what follows, all the rest is the quoted mail.
            by_depth[max(depth, depths[i + 1])] = headers.attributed_to(text)


def _sender(texts: list[str], keys: list[str | None], first: int) -> str | None:
    """The sender of the mail whose header lines begin at `first`."""
    i = first
    while i < len(keys) and keys[i]:
        if keys[i] == "From":
            return headers.name_in(headers.STAMP.sub("", headers.header_value(texts[i])))
        i += 1
    above = "\n".join(t for t in texts[max(0, first - 3) : first] if len(t) < 200)
    stamps = list(headers.STAMP.finditer(above))
    lines = above[: stamps[-1].start()].strip().splitlines() if stamps else []
    if not lines or "--" in lines[-1]:
        return None
    line = lines[-1]
    return headers.name_in(headers.header_value(line) if headers.header_key(line) else line)


def _turns(texts: list[str], blocks: Sequence[Block]) -> Iterator[str | None]:
    """Each block's speaker, if the text is a transcript. A turn lasts until the next one."""
    names = [_speaker_named(TURN.match(text)) for text in texts]
    if not _is_dialogue(names, texts):
        names = _name_lines(texts)
    speaker = None
    for name, text, block in zip(names, texts, blocks, strict=True):
        ends_turn = block.kind == "heading" or _QUESTION_OR_ANSWER.match(text)
        speaker = name or (None if ends_turn else speaker)
        yield speaker


def _name_lines(texts: list[str]) -> list[str | None]:
    """The names that stand on lines of their own, each above a speech."""
    speeches = [*texts[1:], ""][: len(texts)]
    names = [
        _speaker_named(_NAME_LINE.fullmatch(text))
        if speech.endswith((".", "?", "!", "]")) and not text.endswith(".")
        else None
        for text, speech in zip(texts, speeches, strict=True)
    ]
    # Headings look the same, but they do not take turns.
    counts = Counter(filter(None, names))
    recurring = [count for count in counts.values() if count > 1]
    alternating = len(recurring) > 1 and sum(recurring) > counts.total() * 0.6
    return names if alternating and _is_dialogue(names, speeches) else [None] * len(texts)


def _speaker_named(label: re.Match[str] | None) -> str | None:
    if not label or not words.NOT_SPEAKERS.isdisjoint(_WORD.findall(label[1].lower())):
        return None
    name = label[1]
    doubting = " " not in name and words.DOUBTING_LABEL.match(name)
    return None if len(name) == 1 or doubting or name.split()[0] in words.OPENERS else name


def _is_dialogue(names: list[str | None], texts: list[str]) -> bool:
    turns = [(name, text) for name, text in zip(names, texts, strict=True) if name]
    speakers = {name for name, _ in turns}
    spoken = sum(_is_speech(text) for _, text in turns)
    if len(speakers) < len(turns):
        return len(speakers) > 1 and spoken >= max(2, len(turns) * 0.3)
    return len(turns) > 1 and spoken >= max(2, len(turns) * 0.6) and len(turns) * 4 > len(texts)


def _is_speech(text: str) -> bool:
    return text.endswith("?") or not words.SPOKEN.isdisjoint(_WORD.findall(text[:600].lower()))
