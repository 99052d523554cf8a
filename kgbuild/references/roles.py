"""Binding each "Buyer" and "the Company" to its party, before pronouns are resolved."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kgbuild.references.lexicon import Lexicon
from kgbuild.references.name_traits import head_word
from kgbuild.references.owner import find_owner
from kgbuild.references.referents import Mention, Name, Referent
from kgbuild.references.terms import Terms, stands_alone
from kgbuild.syntax.analysis import Analysis
from kgbuild.syntax.tree import Reference, Word


@dataclass(slots=True, eq=False)
class Cast:
    """Who plays which role in a document."""

    owner: Referent | None = None
    roles: dict[str, Referent] = field(default_factory=dict)  # by casefolded term
    mentions: list[Mention] = field(default_factory=list)  # the uses of those terms
    open_terms: set[str] = field(default_factory=set)


def cast_roles(
    analysis: Analysis, referents: Sequence[Referent], terms: Terms, lexicon: Lexicon
) -> Cast:
    if not analysis.sentences:
        return Cast()
    homes = {name: referent for referent in referents for name in referent.names}
    cast = Cast()
    for term, names in terms.roles.items():
        if party := _party(names, homes, lexicon):
            cast.roles[term] = party
            _type_by_role(party, term, lexicon)
    cast.owner = find_owner(analysis, referents, cast.roles, lexicon)
    for pronoun in lexicon.voice.plural:  # each use depends on who is speaking
        cast.roles.pop(pronoun, None)
    if cast.owner is not None and not cast.owner.names:
        cast.owner.anchor = analysis.sentences[0].tree.root
    for use in terms.uses:
        party = _party(use.names, homes, lexicon)
        if party is None and use.term.lower() in lexicon.voice.owners:
            party = cast.owner
        if party is None:
            use.head.reference = Reference(use.term, "UNRESOLVED")
            cast.open_terms.add(use.term)
        else:
            _bind(use.head, use.sentence, party, cast)
    known = _by_head_noun(referents) | _owners_nouns(cast.owner, lexicon)
    for word, sentence in _capitalised(analysis, known, lexicon):
        party = known[word.lower]
        if party is cast.owner or min(name.sentence for name in party.names) <= sentence:
            word.pos = "NOUN"
            _bind(word, sentence, party, cast)
            cast.roles.setdefault(word.lower, party)
    return cast


def _party(names: list[Name], homes: dict[Name, Referent], lexicon: Lexicon) -> Referent | None:
    """The one party of these names, or a referent for all of them together."""
    members = list(dict.fromkeys(homes[name] for name in names if name in homes))
    if len(members) < 2:
        return members[0] if members else None
    conjunction = max(sorted(lexicon.lists.conjunctions), key=str.isalpha)
    labels = [member.label for member in members]
    kinds = {member.type for member in members}
    label = f"{', '.join(labels[:-1])} {conjunction} {labels[-1]}"
    kind = kinds.pop() if len(kinds) == 1 else "CONCEPT"
    return Referent(label, (label.lower(),), type=kind, proven=True, anchor=names[0].head)


def _type_by_role(party: Referent, term: str, lexicon: Lexicon) -> None:
    """A party is a person or an organisation, and "the Company" or "Employee" says which."""
    said = "ORG" if term in lexicon.voice.plural else lexicon.noun_types.get(term)
    if not party.proven and term not in lexicon.terms.litigants:
        if said in ("ORG", "PERSON"):
            party.type, party.proven = said, True
        elif party.type != "PERSON":
            party.type = "ORG"


def _bind(word: Word, sentence: int, party: Referent, cast: Cast) -> None:
    word.reference = party.reference()
    several = word.lower.endswith("s")
    mention = Mention(word, sentence, "name", party, plural=several, referent=party)
    cast.mentions.append(mention)


def _by_head_noun(referents: Sequence[Referent]) -> dict[str, Referent]:
    """`commission`, if only one organisation in the document has it as the head of its name."""
    heads = [(head_word(r.key), r) for r in referents if r.type == "ORG"]
    counts = Counter(head for head, _ in heads)
    return {head: referent for head, referent in heads if head and counts[head] == 1}


def _owners_nouns(owner: Referent | None, lexicon: Lexicon) -> dict[str, Referent]:
    if owner is None:
        return {}
    return dict.fromkeys(filter(None, (*lexicon.voice.owners, head_word(owner.key))), owner)


def _capitalised(
    analysis: Analysis, nouns: Container[str], lexicon: Lexicon
) -> Iterator[tuple[Word, int]]:
    """`the Company` and `the Commission`, where nothing defined them."""
    if lexicon.lang == "de":  # there the capital shows nothing
        return
    markers = lexicon.lists.articles | lexicon.voice.plural
    for sentence in analysis.sentences:
        for before, word in pairwise(sentence.tree.words):
            if word.lower in nouns and word.text.istitle() and before.lower in markers:
                free = word.reference is None and word.entity is None
                if free and stands_alone([word]):
                    yield word, sentence.index
