"""The organisation whose document this is: the one that "we" and "the Company" mean."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from kgbuild.documents.parties import filer_of, is_call
from kgbuild.lang.names import name_words
from kgbuild.references.gazetteer import places
from kgbuild.references.lexicon import Lexicon
from kgbuild.references.referents import SUBJECTS, Key, Name, Referent, clause_of
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.cues import is_quoted
from kgbuild.syntax.tree import Word

LEAD = 6  # sentences
FEWEST_CUES, FEWEST_MENTIONS = 2, 2
_WIRE = re.compile(r"PRNewswire|BUSINESS WIRE|GLOBE NEWSWIRE|for immediate release", re.IGNORECASE)
_CONTRACTUAL = re.compile(r"\b(?:by and (?:between|among)|hereby|hereto|whereas)\b")
_DASH = re.compile(r"--|[—–]")
_ANNOUNCES = re.compile(r"\btoday (?:announced|reported)|\b(?:announced|reported) today")


def find_owner(
    analysis: Analysis,
    referents: Sequence[Referent],
    roles: Mapping[str, Referent],
    lexicon: Lexicon,
) -> Referent | None:
    """By the surest sign that the document gives. `roles` are its defined terms."""
    if defined := next((roles[we] for we in sorted(lexicon.voice.plural) if we in roles), None):
        return defined
    named = next((roles[term] for term in roles if term in lexicon.voice.owners), None)
    firms = [referent for referent in referents if _may_own(referent)]
    if filer := filer_of(analysis.document):
        return _spelled(filer, referents) or _new(filer, named)
    if issuer := _issuer(analysis, firms):
        return issuer
    if not _speaks_as_business(analysis, lexicon):
        return None
    # In a call nobody needs to name the firm, so what is named most is a product or a market.
    return named or (None if is_call(analysis.document) else _dominant(firms, lexicon))


def _may_own(referent: Referent) -> bool:
    if referent.type != "ORG" and (referent.proven or referent.spelling in places()):
        return False
    return name_words().lists.institutions.isdisjoint(referent.key)


def _core(key: Key) -> str:
    """`The Orlin Group, Inc.` and `ORLIN GROUP INC` have the same one."""
    lists = name_words().lists
    parts = [part for part in key if part not in lists.legal_forms and part not in ("the", "&")]
    return "".join(parts or key)


def _key(label: str) -> Key:
    return tuple(re.findall(r"\w+", label.lower().replace(".", "")))


def _spelled(filer: str, referents: Sequence[Referent]) -> Referent | None:
    """The referent that has the filer's name, or else the start of it."""
    key = _key(filer)
    legal = name_words().lists
    spellings = {
        (_core(_key(label)), referent): None
        for referent in referents
        for label in {name.entity.label for name in referent.names}
    }
    for size in range(len(key), 0, -1):
        core = _core(key[:size])
        fits = [referent for spelling, referent in spellings if spelling == core]
        # "Orlin" is short for "Orlin Foods Inc", and "American" is not for "American Foods Inc".
        whole = all(part in legal.legal_forms | legal.group_words for part in key[size:])
        fits = [r for r in fits if whole or (_may_own(r) and r.type == "ORG")]
        if fits:
            owner = max(fits, key=lambda r: (r.key == key, len(r.names)))
            owner.type, owner.proven = "ORG", True
            if len(key) > len(_key(owner.label)) and not filer.isupper():
                owner.label = filer
            return owner
    return None


def _new(filer: str, named: Referent | None) -> Referent:
    """The text's own `(the "Company")` spells the name better than a title that cuts it short."""
    key = _key(filer)
    if named is not None and named.key[0] in key:
        return named
    return Referent(filer, key, type="ORG", proven=True)


def _issuer(analysis: Analysis, firms: Sequence[Referent]) -> Referent | None:
    """The firm between a press release's dateline and its `today announced`."""
    for sentence in analysis.sentences[:LEAD]:
        words, text = sentence.tree.words, sentence.passage.text
        if announces := _ANNOUNCES.search(text, words[0].start, words[-1].end):
            break
    else:
        return None
    dateline = [dash.end() for dash in _DASH.finditer(text, 0, announces.start())][:1]
    named = [
        (name.head, firm)
        for firm in firms
        for name in firm.names
        if name.sentence == sentence.index and not _WIRE.search(firm.label)
        if sum(dateline) <= name.head.start < announces.start()
    ]
    if not named:
        return None
    head, issuer = min(named, key=lambda pair: pair[0].i)
    if any(word.name and word.name.type == "ORG" for word in head.kids("conj")):
        return None  # a joint release
    whole = analysis.document.text
    about = re.search(rf"^\W*About {re.escape(issuer.label.split()[0])}", whole, re.M | re.I)
    return issuer if about or _WIRE.search(whole, 0, sentence.end) else None


def _speaks_as_business(analysis: Analysis, lexicon: Lexicon) -> bool:
    """`Our customers` and `the Company's products`, in the document's own voice."""
    voice, cues = lexicon.voice, 0
    for sentence in analysis.sentences:
        block = sentence.passage.block
        if block is not None and block.speaker:
            continue
        for word in sentence.tree.words:
            if word.lower in voice.plural:
                cues += _is_corporate(word, lexicon) and not is_quoted(word)
            elif word.lower in voice.owners and _is_own(word, lexicon):
                cues += not is_quoted(word)
        if cues >= FEWEST_CUES:
            return not _is_about_others(analysis, lexicon)
    return False


def _is_corporate(we: Word, lexicon: Lexicon) -> bool:
    """`our customers`, and `joined us`."""
    if (above := we.head) is None:
        return False
    if we.dep == "obj":
        timed = any(word.lower in ("to", "before", "since") for word in above.kids("mark", "case"))
        return above.lemma == "join" and (timed or above.feats.get("Tense") == "Past")
    nouns = (above, *above.kids("compound"))
    forms = {form for noun in nouns for form in (noun.lemma, noun.lower.removesuffix("s"))}
    return we.dep in ("nmod:poss", "det") and not forms.isdisjoint(lexicon.voice.assets)


def _is_about_others(analysis: Analysis, lexicon: Lexicon) -> bool:
    """A court's opinion and a contract also say "the Company", and it is not their "we"."""
    opening = analysis.document.text[:2000].lower()
    caption = re.search(r"\bv\.\s", opening) and any(r in opening for r in lexicon.terms.litigants)
    return bool(caption or len(_CONTRACTUAL.findall(opening)) > 1)


def _dominant(firms: Sequence[Referent], lexicon: Lexicon) -> Referent | None:
    """The firm that an excerpt speaks of far more than of any other, and never deals with."""
    scores = Counter[Referent]()
    for firm in [firm for firm in firms if firm.type == "ORG"]:
        scores[firm] = sum(_sign(name, lexicon) for name in firm.names)
    (first, most), (_, second) = [*scores.most_common(2), (None, 0), (None, 0)][:2]
    return first if most >= FEWEST_MENTIONS and most >= 2 * second else None


def _sign(name: Name, lexicon: Lexicon) -> int:
    """`We bought Basko` tells against Basko; `Orlin's staff` and `joined Orlin` tell for Orlin."""
    head = name.head
    if any(word.lower in lexicon.voice.plural for word in head.kids("nmod:poss")):
        return -2  # "our Basko"
    subject = clause_of(head).child(*SUBJECTS)
    if subject is not None and _is_own(subject, lexicon):
        fronted = head.i < subject.i and head.dep == "obl"  # "At Orlin, we believe"
        return 2 if fronted else 0 if head.dep in ("compound", "nmod:poss") else -2
    if (above := head.head) is None:
        return 0
    joined = head.dep == "obj" and above.lemma == "join"
    staffed = head.dep == "nmod" and above.lower.removesuffix("s") in lexicon.voice.assets
    return int(joined or staffed or head.dep in (*SUBJECTS, "nmod:poss"))


def _is_own(word: Word, lexicon: Lexicon) -> bool:
    """`we`, or `the Company` with its capital."""
    if word.lower in lexicon.voice.plural:
        return True
    titled = word.text.istitle() and word.name is None and lexicon.lang != "de"
    return titled and word.lower in lexicon.voice.owners and word.child("det") is not None
