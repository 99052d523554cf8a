"""What on a web page is not its prose: menus, scripts, boxes, banners and footnote marks."""

import re
from collections import Counter
from typing import Any

from kgbuild.documents.cleaning import is_raised_mark
from kgbuild.documents.words import word_set

_NEVER_PROSE = word_set("""
    audio button canvas datalist del dialog embed iframe map menu nav noscript object
    option pre rp rt s script select strike style svg template textarea title video annotation
""")
# Some sites wrap their whole text in one of these, so the amount of prose inside decides.
_SELDOM_PROSE = frozenset(("aside", "footer", "form"))
_ROLES = word_set("""
    alert banner complementary contentinfo dialog doc-bibliography doc-noteref doc-toc menu menubar
    navigation search toolbar
""")
_NAMES = re.compile(
    r"""(?:\A|[\s_-])(?:
        nav(?:bar|box|igation)? | (?:main|top|sub)?menu | sidebar | breadcrumbs? | footer | masthead
        | cookies? | consent | banner | advert(?:isement|ising)? | ads? | promo | newsletter
        | share | sharing | social | related | comments | pagination | pager | popup | modal | toc
        | skip | sr-only | visually-?hidden | screen-reader | headerlink | noprint | printfooter
        | hatnote | dablink | shortdescription | ambox | sistersitebox | catlinks
        | editsection | reflist | refbegin | references | cite-backlink
        | sitesub | contentsub | jump
    )(?:\Z|[\s_-])""",
    re.VERBOSE,
)
# "has-sidebar" describes the element's surroundings, and "tag-social" its subject.
_DESCRIPTIVE = re.compile(r"(?<!\S)(?:has|with|no|tag|category|topic)-\S*")
_CAPTION = re.compile(r"(?:thumb|-|\b)caption\b|gallerytext")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")


class Furniture:
    """One page's furniture. `content` is the element to read."""

    def __init__(self, page: Any) -> None:
        self._prose = _prose_within(page)
        self._total = self._prose[page]
        mains = page.xpath("//main | //*[@role='main']")
        alone = len(mains) == 1 and self._prose[mains[0]] * 2 > self._total
        self.content = mains[0] if alone else page
        self._total = self._prose[self.content]

    def holds(self, element: Any) -> bool:
        tag = element.tag
        if tag in _NEVER_PROSE or (tag == "sup" and _is_mark(element)):
            return True
        if tag in ("body", "main", "article") and "hidden" not in element.attrib:
            return False
        if _is_hidden(element) or element.get("role") in _ROLES:
            return True
        suspect = tag in _SELDOM_PROSE or _is_site_header(element) or _is_named_so(element)
        return suspect and self._prose[element] * 2 <= self._total


def is_caption(element: Any) -> bool:
    return bool(_CAPTION.search(element.get("class", "")))


def _prose_within(page: Any) -> Counter[Any]:
    """How much running text each element holds, leaving out links and short labels."""
    sizes: Counter[Any] = Counter()
    for element in reversed(list(page.iter())):
        if element.tag not in _NEVER_PROSE and element.tag not in ("a", "li", "cite"):
            texts = [element.text, *(child.tail for child in element)]
            size = sum(len(text.strip()) for text in texts if text)
            own = size if size > 40 or element.tag == "p" else 0
            sizes[element] = own + sum(sizes[child] for child in element)
    return sizes


def _is_hidden(element: Any) -> bool:
    attributes = element.attrib
    return (
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or bool(_HIDDEN.search(attributes.get("style", "")))
    )


def _is_site_header(element: Any) -> bool:
    owners = element.iterancestors("article", "main", "section")
    return element.tag == "header" and next(owners, None) is None


def _is_named_so(element: Any) -> bool:
    names = _DESCRIPTIVE.sub("", element.get("class", ""))
    # The id of a heading or a section is made from its words: "social-policy".
    if element.tag in ("div", "ul", "table") and "section" not in names:
        names += " " + element.get("id", "")
    return (element.tag != "a" and bool(_NAMES.search(names.lower()))) or "headerlink" in names


def _is_mark(element: Any) -> bool:
    text = "".join(element.itertext()).strip()
    if "reference" in element.get("class", "") or element.find("a") is not None:
        return True
    previous = element.getprevious()
    before = (element.getparent().text if previous is None else previous.tail) or ""
    return is_raised_mark(before, text)
