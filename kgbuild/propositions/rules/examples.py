"""Makes a proposition of each example that follows "such as"."""

from kgbuild.syntax import clauses, cues
from kgbuild.syntax.commitment import clause_stance
from kgbuild.syntax.lexicon import words_for
from kgbuild.syntax.phrase import SUBJECTS, Phrase


def split_examples(clause: Phrase) -> list[Phrase] | None:
    """ "It mines metals such as zinc." -> "It mines metals.", "It mines zinc." """
    if not clauses.is_verbal(clause) or not clause_stance(clauses.anchor(clause)).fact:
        return None
    for noun in clause.kids("nsubj", "nsubj:pass", "obj", "obl", "obl:agent"):
        holder = _holder(noun)
        examples = next((c for c in holder.right if clauses.is_example(c)), None)
        if examples is None or cues.is_negative(noun.word) or noun.word.child("cop"):
            continue
        if noun.child("conj") or holder.word.pos != "NOUN" or holder.word.name:
            continue
        if not cues.is_plural(holder.word) and len(examples.kids("case")) == 1:
            continue  # "a noise like thunder"
        instance = examples.without(*examples.kids("case")).add(left=noun.kids("case"))
        general = noun.replace(holder, holder.without(examples))
        parts = [clause.replace(noun, general), clause.replace(noun, instance.as_(noun.dep))]
        # All that "tools like Word" says of tools is in its example.
        return parts[1:] if noun.dep in SUBJECTS and not general.children else parts
    return None


def _holder(noun: Phrase) -> Phrase:
    """In "a range of metals such as zinc", the examples are of the metals."""
    whole = noun.child("nmod")
    vague = noun.word in words_for(noun.word).vague_nouns
    return whole if vague and whole and whole in noun.right[-1:] and whole.child("nmod") else noun
