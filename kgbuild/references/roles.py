"""Binding each "Buyer" and "the Company" to its party, before pronouns are resolved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kgbuild.references.lexicon import Lexicon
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
    if cast.owner is not None:
        for word, sentence in _self_references(analysis, cast.owner, lexicon):
            _bind(word, sentence, cast.owner, cast)
            cast.roles.setdefault(word.lower, cast.owner)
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


def _self_references(
    analysis: Analysis, owner: Referent, lexicon: Lexicon
) -> Iterator[tuple[Word, int]]:
    """`the Company` and `the Registrant`, with their capital, where nothing defined them."""
    nouns = lexicon.voice.owners | (owner.nouns & set(owner.key))
    for sentence in analysis.sentences:
        for word in sentence.tree.words:
            if word.lower in nouns and word.text.istitle() and word.reference is None:
                before = sentence.tree.words[word.i - 1].lower if word.i else ""
                definite = before in lexicon.lists.articles or before in lexicon.voice.plural
                if definite and word.entity is None and stands_alone([word]):
                    word.pos = "NOUN"
                    yield word, sentence.index
