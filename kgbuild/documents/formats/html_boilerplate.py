"""Finds a web page's boilerplate: menus, banners, boxes of links and readers' comments."""

import re
from collections import Counter
from typing import Any

from kgbuild.documents.lines import ends_sentence, is_prose
from kgbuild.documents.words import word_set
from kgbuild.lang import load

# What a browser does not show as text. It is not worth listing as removed.
NOT_TEXT = word_set("""
    annotation audio canvas datalist embed iframe map object option rp rt script select style svg
    template title video
""")
_REASONS = {
    **dict.fromkeys(("del", "s", "strike"), "struck out"),
    **dict.fromkeys(("button", "dialog", "menu", "nav", "noscript", "textarea"), "boilerplate"),
}
# Some sites wrap their whole text in one of these, so the amount of prose inside decides.
_SELDOM_PROSE = ("aside", "footer")
_ROLES = word_set("""
    alert banner complementary contentinfo dialog doc-bibliography doc-noteref doc-toc menu menubar
    navigation search toolbar
""")
_LISTS = load("shared", "boilerplate", ("certain", "likely", "neutral"))
_CERTAIN, _LIKELY, _NEUTRAL = (frozenset(_LISTS[key]) for key in ("certain", "likely", "neutral"))
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
# "has-sidebar" describes the element's surroundings, and "tag-social" its subject.
_DESCRIPTIVE = re.compile(r"(?:has|with|no|tag|category|topic)-")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_STRUCK = re.compile(r"text-decoration[\w-]*:[^;]*line-through", re.IGNORECASE)


class Boilerplate:
    """One page's boilerplate. In doubt, text is kept."""

    def __init__(self, page: Any) -> None:
        self._prose = _prose_within(page)
        mains = page.xpath("//main | //*[@role='main']")
        alone = len(mains) == 1 and self._prose[mains[0]] * 2 > self._prose[page]
        self._total = self._prose[mains[0] if alone else page]
        self._to_main = {mains[0], *mains[0].iterancestors()} if alone else set()
        self._above_main = self._to_main - set(mains)

    def reason(self, element: Any) -> str | None:
        """Why the element is left out, if it is."""
        tag = element.tag
        if element in self._to_main or tag in ("html", "body"):
            return None
        if tag in _REASONS or _STRUCK.search(element.get("style", "")):
            return _REASONS.get(tag, "struck out")
        if tag == "pre" and (element.find(".//code") is not None or not is_prose(text_of(element))):
            return "code"
        if _is_hidden(element):
            return "hidden"
        if element.getparent() in self._above_main or element.get("role") in _ROLES:
            return "boilerplate"
        small = self._prose[element] * 2 <= self._total
        return "boilerplate" if small and self._is_suspect(element) else None

    def _is_suspect(self, element: Any) -> bool:
        tag = element.tag
        if tag == "form":
            return element.find(".//input") is not None and self._prose[element] < 200
        if tag == "header":
            return next(element.iterancestors("article", "main", "section"), None) is None
        return tag in _SELDOM_PROSE or _is_named_so(element)


def text_of(element: Any) -> str:
    return "".join(element.xpath(".//text()[not(parent::script or parent::style)]"))


def letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _prose_within(page: Any) -> Counter[Any]:
    """How much running text each element holds, leaving out links and short labels."""
    sizes: Counter[Any] = Counter()
    for element in reversed(list(page.iter())):
        tag = element.tag
        if tag not in NOT_TEXT and tag not in _REASONS and tag not in ("a", "cite"):
            text = "".join(filter(None, [element.text, *(child.tail for child in element)])).strip()
            running = ends_sentence(text) or tag == "p" or (len(text) > 40 and tag != "li")
            sizes[element] = len(text) * running + sum(sizes[child] for child in element)
    return sizes


def _is_hidden(element: Any) -> bool:
    attributes = element.attrib
    return (
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or bool(_HIDDEN.search(attributes.get("style", "")))
    )


def _is_named_so(element: Any) -> bool:
    names = element.get("class", "").split()
    # The id of a heading is made from its words.
    if element.tag in ("div", "ul", "ol", "table", "section") and "section" not in names:
        names.append(element.get("id", ""))
    for name in names:
        parts = {part.lower() for part in _NAME_WORD.findall(name)}
        if _CERTAIN & parts or name.lower() in _CERTAIN:
            return True
        if _LIKELY & parts and element.tag != "a" and not _DESCRIPTIVE.match(name):
            subject = any(len(part) > 3 for part in parts - _LIKELY - _NEUTRAL)
            # "more" and "reader" also name the rest of an article, and the view that shows it.
            plain = not subject and (parts & _LIKELY - {"more", "reader"} or "screen" in parts)
            if plain or _is_mostly_links(element):
                return True
    return False


def _is_mostly_links(element: Any) -> bool:
    linked = sum(letters(text_of(link)) for link in element.iter("a", "button"))
    return linked * 2 > letters(text_of(element))
