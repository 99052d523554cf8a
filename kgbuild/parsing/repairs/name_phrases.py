"""Makes the entity model and the parser agree: a name is one phrase, with no verb in it."""

from itertools import groupby, pairwise

from kgbuild.parsing.convert.edit import (
    NOMINAL,
    SUBJECTS,
    VERBAL,
    finite_verb,
    form_of,
    is_name,
    move,
    word_after,
    word_before,
)
from kgbuild.parsing.convert.forms import Forms, forms_of
from kgbuild.syntax.entities import mark, unmark
from kgbuild.syntax.tree import Entity, Tree, Word

_FUNCTION_WORDS = frozenset({"DET", "ADP", "PRON", "CCONJ", "SCONJ", "AUX", "PART", "PUNCT"})
_ARGUMENTS = (*SUBJECTS, "obj", "iobj")


def mend_names(tree: Tree) -> None:
    forms = forms_of(tree.lang)
    for entity in list(tree.entities):
        if is_name(entity.words[0]):
            _cut(tree, entity, forms)
    _add_missed(tree)
    for entity, following in list(pairwise(tree.entities)):
        if _is_nationality(entity, following):
            unmark(tree, entity)
            entity.words[0].pos = "NOUN"
    for entity in list(tree.entities):
        if is_name(entity.words[0]):
            entity.type = _kind(tree, entity, forms)


def _is_nationality(entity: Entity, following: Entity) -> bool:
    """As in "l'Écossais James Watt"."""
    word = entity.words[0]
    if entity.type not in ("OTHER", "PLACE") or following.type != "PERSON":
        return False
    return following.words[0].i == word.i + 1 and word.child("det") is not None


def _cut(tree: Tree, entity: Entity, forms: Forms) -> None:
    """Cut a span at a verb, or between two arguments; keep the parts that look like names."""
    pieces: list[list[Word]] = [[]]
    for word in entity.words:
        if (word.pos in VERBAL and form_of(word) == "Fin" and _breaks(word, entity)) or (
            word.pos == "CCONJ" and word.text != "&" and _is_plural_subject(entity)
        ):
            pieces.append([])
        elif tree.lang == "de" and word.dep in _ARGUMENTS and _has_other_role(pieces[-1], word):
            pieces.append([word])
        else:
            pieces[-1].append(word)
    pieces = [_trimmed(piece, entity, forms) for piece in pieces]
    pieces = [p for p in pieces if p[1:] or any(word.lower not in forms.kinds for word in p)]
    pieces = [piece for piece in pieces if piece and _looks_like_name(piece, entity, tree.lang)]
    if pieces != [entity.words]:
        unmark(tree, entity)
        for piece in pieces:
            mark(tree, piece, entity.type if piece[0].i <= entity.words[0].i + 1 else "OTHER")


def _breaks(verb: Word, entity: Entity) -> bool:
    heads_clause = verb.head is None or verb.child(*SUBJECTS) is not None
    complete = len(entity.words) > 1 or verb.child("obj", "obl") is not None
    return verb.text.islower() or (verb.i == 0 and heads_clause and complete)


def _is_plural_subject(entity: Entity) -> bool:
    """ "Trinidad und Tobago" is one name, but not where its verb is plural."""
    head = entity.head
    verb = finite_verb(head.head) if head.head is not None and head.dep in SUBJECTS else None
    return verb is not None and verb.feats.get("Number") == "Plur" and not head.child("det")


def _has_other_role(before: list[Word], word: Word) -> bool:
    return any(w.dep in _ARGUMENTS and w.dep != word.dep for w in before)


def _trimmed(words: list[Word], entity: Entity, forms: Forms) -> list[Word]:
    def is_extra(word: Word) -> bool:
        if word.lower in forms.titles:
            return entity.type == "PERSON"
        if word.i == 0 and word.pos in ("DET", "ADP", "PRON", "CCONJ", "ADV", "PART"):
            return word.lower not in forms.articles or not _keeps_article(words, entity)
        return word.pos in _FUNCTION_WORDS and word.text.islower()

    while words and is_extra(words[0]):
        words = words[1:]
    if (
        entity.type == "OTHER"
        and words[1:]
        and words[-1].tree.lang == "de"
        and words[-1].text.isdigit()
    ):
        words = words[:-1] if len(words[-1].text) == 4 else words  # a year needs no preposition
    while words and words[-1].text.islower() and words[-1].pos in _FUNCTION_WORDS | VERBAL:
        words = words[:-1]
    return words


def _keeps_article(words: list[Word], entity: Entity) -> bool:
    """At a sentence's start the capital says nothing. "El Salvador" and "Le Havre" are few."""
    return " ".join(word.lower for word in words) in _WITH_ARTICLE


_WITH_ARTICLE = frozenset(
    {
        *("el salvador", "el cairo", "el país", "el mundo", "la paz", "la habana", "la haya"),
        *("los ángeles", "los angeles", "las vegas", "las palmas", "la plata", "la coruña"),
        *("le havre", "le mans", "le caire", "le monde", "le figaro", "la rochelle", "la haye"),
        *("la poste", "la spezia", "la stampa", "la repubblica", "o globo", "den haag"),
    }
)


def _looks_like_name(words: list[Word], entity: Entity, lang: str) -> bool:
    if all(word.text.islower() for word in words):
        return entity.type != "OTHER" and all(word.pos == "PROPN" for word in words)
    if entity.type == "OTHER" and not any(
        w.pos in ("PROPN", "X") or w.text.isupper() for w in words
    ):
        # The models' catch-all class takes in nationalities and any noun that opens a sentence.
        capitals = [w for w in words if w.i and w.text[0].isupper()]
        return len(capitals) > 1 if lang == "de" else bool(capitals) or _is_bare_subject(words)
    return not (
        len(words) == 1 and words[0].pos == "ADJ" and words[0].dep == "amod" and lang == "de"
    )


def _is_bare_subject(words: list[Word]) -> bool:
    return len(words) == 1 and words[0].dep in SUBJECTS and not words[0].children


def _add_missed(tree: Tree) -> None:
    """A run of proper nouns is a name, whatever the entity model says; so is "A & B"."""

    def is_part(word: Word) -> bool:
        if word.text == "&":
            return True
        proper = word.pos == "PROPN" or (tree.lang != "de" and word.i > 0 and word.pos == "X")
        return word.text[0].isupper() and (proper or _is_unknown_subject(word, tree.lang))

    for in_run, group in groupby(tree.words, key=is_part):
        run = list(group)
        if not in_run or "&" in (run[0].text, run[-1].text) or all(w.entity for w in run):
            continue
        if any(word.text == "&" for word in run):
            mark(tree, run, "ORG")
        # The German tagger calls any rare noun a name.
        elif tree.lang != "de" or len(run) > 1 or _is_bare_subject(run):
            for free, part in groupby(run, key=lambda word: word.entity is None):
                if free:
                    mark(tree, list(part), "OTHER")


def _is_unknown_subject(word: Word, lang: str) -> bool:
    """No singular common noun is a subject without an article."""
    bare = word.dep in SUBJECTS and not word.children and word.feats.get("Number") != "Plur"
    return lang != "de" and bare and word.pos in ("ADJ", "NOUN", "X") and word.head is not None


def _kind(tree: Tree, entity: Entity, forms: Forms) -> str:
    """ "Basko GmbH" and "la société Basko" are organisations, whatever they sounded like."""
    first, last = entity.words[0], entity.words[-1]
    before = word_before(tree, first)
    after = word_after(tree, last)
    for clue in (last if last is not first else None, before):
        if clue is not None and clue.lower in forms.kinds:
            return forms.kinds[clue.lower]
    if after is not None and after.text.isupper() and forms.kinds.get(after.lower) == "ORG":
        return "ORG"
    if before is not None and before.lower in forms.titles:
        return "PERSON"
    return entity.type


def gather_all(tree: Tree) -> None:
    for entity in tree.entities:
        _gather(entity)


def _gather(entity: Entity) -> None:
    """Make a name or a value one phrase, under the word that plays its role in the sentence."""
    words = entity.words
    tops = [word for word in words if word.head is None or word.head.entity is not entity]
    if len(tops) > 1:
        depth = {word: len(list(word.ancestors())) for word in tops}
        head = min(tops, key=lambda w: (w.pos not in NOMINAL, depth[w], w.dep not in _ARGUMENTS))
        for word in tops:
            if is_name(word) or word.dep != "conj":  # "entre 10 y 20 euros"
                move(word, head, "flat")
    else:
        head = tops[0]
    for word in words:
        for child in word.kids("case", "det", "acl:relcl", "appos", "conj", "cc", "cop", "nsubj"):
            if word is not head and child.entity is not entity:
                move(child, head)
    if is_name(head) and head.text[0].isupper() and head.pos not in VERBAL:
        if len(words) == 1 or head.pos != "NOUN":
            head.pos = "PROPN"
    elif is_name(head) and len(words) == 1 and head.i > 0:
        head.pos, head.lemma = "PROPN", head.lower
