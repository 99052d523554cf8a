"""Reads the role that a heading, a caption or a lead-in gives to the names below it."""

import re
from typing import NamedTuple

from kgbuild.claims.types import Argument
from kgbuild.extractors.structured.cell_names import has_legal_form, tidy
from kgbuild.extractors.structured.facts import Notes, date_pattern, standing
from kgbuild.extractors.structured.fields import FIELDS
from kgbuild.extractors.structured.page import Page
from kgbuild.extractors.structured.splitting import leading_name
from kgbuild.extractors.structured.words import has, meanings, plain, unbracketed, without

TOPICS = frozenset({
    "subsidiaries", "owners", "holdings", "acquisitions", "investors", "investments", "partners",
    "competitors", "customers", "suppliers", "advisers", "founders", "staff", "directors",
    "members", "attendees",
})  # fmt: skip
_LONGEST_KEY = 4  # words
_HOLDER = re.compile(r"\b(?:of|by|de|der|von|di|da|do|della|del)\s+(?:the\s+)?(?=[A-Z])")
_POSSESSOR = re.compile(r"((?:[A-Z][\w.&-]*,? ){0,5}[A-Z][\w.&-]*)['’]s? ")
_LAST_SENTENCE = re.compile(r".*[a-z)]{4}\. (?=[A-Z])", re.DOTALL)


class Topic(NamedTuple):
    name: str
    holder: Argument | None  # whose subsidiaries or directors they are
    notes: Notes


def topic(text: str, page: Page, loose: bool = False) -> Topic | None:
    """`Our former subsidiaries are:` has a topic. `The directors visited:` has none, unless
    `loose`: then a table's columns must bear it out."""
    text = unbracketed(_LAST_SENTENCE.sub("", text))
    if not _topics(plain(text).split())[0]:
        return None
    holder, rest = _holder(text, page)
    found, others = _topics(plain(date_pattern().sub("", rest)).split())
    unexplained = without(" ".join(others), "fillers", "modifiers", "past", "hedges").split()
    if not found or has(text, "negations"):
        return None
    if not loose and not all(map(str.isdigit, unexplained)):
        return None
    named = [name for name in found if name != "attendees"] or found
    if {"staff", "directors"} == set(named):
        named = ["staff"]
    if len(set(named)) > 1 and not loose:
        return None
    holder = holder or page.owner
    fits = holder and named[0] in FIELDS and FIELDS[named[0]].fits(holder.type)
    # A long caption may hedge or date something other than its table's names.
    notes = standing(rest) if len(unexplained) <= 3 else standing(_before_key(rest))
    return Topic(named[0], holder if fits else None, notes)


def _topics(words: list[str]) -> tuple[list[str], list[str]]:
    """The topics that the words name, and the other words."""
    found, others, at = [], [], 0
    keys = meanings()
    while at < len(words):
        for size in range(_LONGEST_KEY, 0, -1):
            if (name := keys.get(" ".join(words[at : at + size]))) in TOPICS:
                found.append(str(name))
                at += size
                break
        else:
            others.append(words[at])
            at += 1
    return found, others


def _before_key(text: str) -> str:
    """The first topic's word, with the two before it and the one after."""
    words = text.split()
    at = next((n for n, word in enumerate(words) if meanings().get(plain(word)) in TOPICS), 0)
    return " ".join(words[max(0, at - 2) : at + 2])


def _holder(text: str, page: Page) -> tuple[Argument | None, str]:
    """The firm in `Subsidiaries of Orlin` or `Orlin's subsidiaries`, and the other words."""
    after = [leading_name(text[found.end() :].rstrip(":")) for found in _HOLDER.finditer(text)]
    for name in (*after, *_POSSESSOR.findall(text), leading_name(text)):
        keyed = _topics(plain(name).split())[0] and not has_legal_form(name)
        if not keyed and (holder := page.names.organisation(name)):
            return holder, re.sub(rf"{re.escape(tidy(name))}(?:['’]s?)?", "", text)
    return None, text
