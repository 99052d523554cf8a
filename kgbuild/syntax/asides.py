"""Finds a noun phrase's asides: relative clauses, participles, appositions and titles."""

from dataclasses import dataclass

from kgbuild.lang.names import name_words
from kgbuild.syntax import clauses, cues
from kgbuild.syntax.clauses import bare
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import SUBJECTS, Phrase
from kgbuild.syntax.tree import Word

# An apposition further than this many words from a name was hung there by mistake.
_FURTHEST = 12
_TRAILING = ("conj", "acl:relcl", "acl", "appos")


@dataclass(frozen=True, slots=True)
class Aside:
    """`rest` is the noun phrase without it, or None where the phrase cannot do without it."""

    clause: Phrase
    rest: Phrase | None


def asides_of(noun: Phrase) -> list[Aside]:
    if "Bracketed" in noun.word.feats:  # dates, spellings and other fragments with no verb
        return []
    found = []
    for child in noun.children:
        if child.dep in ("acl", "acl:relcl") and child.word.name is None:
            aside = clausal_modifier(noun, child)
        elif child.dep == "appos":
            aside = apposition(noun, child)
        elif child.dep == "compound" and noun.word.name:
            aside = title(noun, child)
        else:
            continue
        if aside is not None:
            found.append(aside)
    return found


def _host(noun: Phrase, modifier: Phrase) -> Phrase:
    """The noun that a modifier is about, without the rest of its list."""
    later = [c for c in noun.right if c.dep == "conj" and c.word.i > modifier.word.i]
    further = [c for c in noun.kids("acl", "acl:relcl") if c.word.i >= modifier.word.i]
    host = bare(noun.without(modifier, *later, *further))
    named = next((c for c in host.kids("appos") if c.word.name), None)
    return bare(named) if named and not noun.word.name else host


def described_subject(clause: Phrase) -> list[Aside]:
    """ "Pdf.js is a library that draws pages" -> "Pdf.js draws pages." `rest` is a clause."""
    subject, noun = clause.child("nsubj"), clause.child("attr")
    if subject is None or noun is None or noun.word.pos != "NOUN":
        return []
    if noun.word in words_for(noun.word).vague_nouns or noun.word.name:
        return []
    if subject.word.pos == "PRON" and cues.is_definite(noun.word):
        return []  # "It was the bank that paid"
    found = []
    for modifier in noun.kids("acl", "acl:relcl"):
        if aside := clausal_modifier(noun, modifier, bare(subject)):
            # "the first firm that left" is not the first firm.
            spare = not cues.is_definite(noun.word) or clauses.is_remark(modifier)
            rest = clause.replace(noun, noun.without(modifier)) if spare else None
            found.append(Aside(aside.clause, rest))
    return found


def clausal_modifier(noun: Phrase, modifier: Phrase, host: Phrase | None = None) -> Aside | None:
    """ "Siemens, which bought Keller" or "Siemens, founded in 1847"."""
    if not clauses.is_verbal(modifier):
        return None
    name = clauses.given_name(noun)
    if host is None and name is not None and name in modifier.children:
        return Aside(clauses.equation(bare(name), _host(noun, modifier)), None)
    host = host or _host(noun, modifier)
    if modifier.dep == "acl:relcl" and cues.is_finite(clauses.anchor(modifier)):
        clause = clauses.relative_clause(host, modifier)
    elif clauses.is_participle(modifier) and not modifier.child("mark", "case"):
        charged = any(c.child("mark") for c in modifier.kids("advcl"))  # "accused of lying"
        if not (charged or clauses.has_complement(modifier)):
            return None
        unmarked = cues.preceded_by(clauses.anchor(modifier)) not in cues.ASIDE_MARKS
        if unmarked and noun.word.name and not clauses.is_passive_participle(modifier):
            return None  # in "built by Ada using steel" it belongs to the verb
        clause = clauses.participle_clause(host, modifier)
    else:
        return None
    if clause is None or not clause.child(*SUBJECTS):
        return None
    return Aside(clause, noun.without(modifier) if clauses.is_remark(modifier) else None)


def apposition(noun: Phrase, appositive: Phrase) -> Aside | None:
    """ "Greta Lunde, the chair of Halden Foods" or "the chipmaker Intel"."""
    word, host = appositive.word, noun.word
    if not _may_be_apposed(host, word):
        return None
    if word.name and not host.name and host.pos != "PRON":
        return _naming(noun, appositive)
    if cues.preceded_by(word) not in cues.ASIDE_MARKS:
        return None
    if word.name:  # two names are a list or a gloss, but for "Ada Roth, the Chancellor"
        fits = bool(appositive.child("det") and host.name and host.name.type == "PERSON")
    elif host.name:
        sums_up = word in words_for(word).summaries and noun.dep not in SUBJECTS
        fits = word.i - host.i <= _FURTHEST and not sums_up
    else:
        fits = noun.dep != "conj" and bool(appositive.child("det")) and not cues.is_definite(word)
    if not fits:
        return None
    subject = _host(noun.without(*noun.kids("appos")), appositive)
    return Aside(clauses.equation(subject, appositive), noun.without(appositive))


def _may_be_apposed(host: Word, word: Word) -> bool:
    if word.pos not in ("NOUN", "PROPN") or host.pos not in ("NOUN", "PROPN", "PRON"):
        return False
    if any(w.entity is not None and w.name is None for w in (host, word)):
        return False  # a date or a number
    if "@" in word.text or "@" in host.text:  # a list of addressees
        return False
    if word.name is not None and word.name is host.name:
        return False
    return cues.preceded_by(word) not in ("(", "[", ":", ";") and not cues.is_negative(word)


def _naming(noun: Phrase, name: Phrase) -> Aside | None:
    """ "The chair, Ada Roth, left." -> "Ada Roth left.", "Ada Roth is the chair." """
    host = noun.word
    later = [c for c in noun.right if c.word.i > name.word.i and c.dep in _TRAILING]
    if noun.dep == "attr" or name.child("conj") or noun.child("conj") not in (None, *later):
        return None
    if host in words_for(host).naming_nouns or cues.is_plural(host):
        return None
    description = _host(noun.without(*noun.kids("appos")), name)
    clause = clauses.equation(bare(name), clauses.with_article(description))
    if cues.preceded_by(name.word) not in cues.ASIDE_MARKS and not later:
        return Aside(clause, None)  # "the river Elbe" is one way of naming, and stays together
    links = [c for c in noun.left if c.dep in ("case", "cc", "mark", "cc:preconj")]
    return Aside(clause, name.add(links, later).as_(noun.dep))


def title(noun: Phrase, last: Phrase) -> Aside | None:
    """ "Siemens chief Joe Kaeser" -> "Joe Kaeser is Siemens chief." """
    name, word = noun.word.name, last.word
    if name is None or word.name is name or last.words()[-1].i + 1 != name.words[0].i:
        return None
    if word.entity is not None and not last.right:
        return None
    shared = name_words()
    if word.lower in shared.honorifics or word.lower in shared.lists.saints or word.text[-1] == ".":
        return None
    if word.pos != "NOUN" and not (word.pos == "PROPN" and name.type == "PERSON"):
        return None
    if name.type not in ("PERSON", "ORG") or noun.word.head is None:
        return None  # in a phrase with no verb, such as a caption, it may be anything
    before = [
        child
        for child in noun.left
        if child.word.i < word.i and child.dep in ("det", "amod", "compound", "nmod:poss")
    ]
    rest = noun.without(last, *before)
    description = clauses.with_article(last.add(left=before))
    subject = bare(rest.without(*rest.kids("conj", "nmod", "acl", "acl:relcl")))
    return Aside(clauses.equation(subject, description), rest)


def regions_of(place: Phrase) -> list[Phrase]:
    """ "Znojmo in Moravia" or "Paris, Texas" -> "Znojmo is in Moravia." """
    name = place.word.name
    if name is None:
        return []
    if seat := seat_of(place):
        return [clauses.location(name_only(place), seat)]
    if name.type != "PLACE":
        return []
    words = words_for(place.word)
    found = []
    for child in place.right:
        region = child.word.name
        if region is None or region is name or region.type != "PLACE":
            continue
        if child.dep == "appos":
            inside = clauses.is_region(child)
        else:
            inside = child.dep == "nmod" and (
                cues.has(child.word, words.place_prepositions, "case")
                or cues.has(child.word, words.genitives, "case")
            )
        if inside and not child.child("conj"):
            found.append(clauses.location(name_only(place), name_only(child)))
    return found


def seat_of(noun: Phrase) -> Phrase | None:
    """The "Oslo" of "Oslo-based Orlin" and of "Orlin, with headquarters in Oslo"."""
    words = words_for(noun.word)
    for child in noun.kids("amod", "nmod"):
        place = None
        if child.dep == "amod" and child.word in words.locating:
            place = child.child("obl", "compound")
        elif clauses.is_seat(child):
            place = child
        if place and place.word.name and place.word.name.type == "PLACE":
            return None if place.child("conj") else name_only(place)
    return None


def name_only(phrase: Phrase) -> Phrase:
    name = phrase.word.name
    return phrase.keep(lambda c: c.word.name is name or c.dep == "det")
