"""The name that a section, or a paragraph of biography, is about."""

from collections.abc import Sequence

from kgbuild.references.lexicon import Lexicon
from kgbuild.references.ranking import prominence
from kgbuild.references.referents import SUBJECTS, Mention, Referent
from kgbuild.syntax.analysis import Sentence


class Topic:
    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon) -> None:
        self.sentences = sentences
        self.lexicon = lexicon
        self.opening = 0  # the section's first sentence
        self.first: Mention | None = None  # the mention that set the topic
        self.current: Mention | None = None  # the same, but None while another name is the subject

    def note(self, sentence: Sentence, names: list[Mention]) -> None:
        """A section is about the name that its heading gives or its first sentence defines.

        While another name of the same type is the subject, it is about that one as much.
        """
        heading = sentence.passage.kind == "heading"
        if heading:
            self.opening = sentence.index + 1
        heads = [name for name in names if name.word.dep in (*SUBJECTS, "root", "appos")]
        subjects = [name for name in heads if "main_subject" in prominence(name)]
        if sentence.index == 0 and (lead := _opening_person(names)):
            self.first = self.current = lead
            return
        if len(subjects) != 1 or (subject := subjects[0].referent) is None:
            return
        defines = sentence.index == self.opening and sentence.tree.root.child("cop")
        # "History" heads a section about the same thing as before.
        announces = heading and (sentence.index == 0 or len(subject.names) > 1)
        if defines or announces or self._opens_life(sentence, subject):
            self.first = subjects[0]
        topic = self.first.referent if self.first else None
        if topic is not None and subject.type == topic.type:
            self.current = self.first if subject is topic else None

    def _opens_life(self, sentence: Sentence, subject: Referent) -> bool:
        """A paragraph that starts `Ann Lee has served as` or `Ann Lee, 52, is`."""
        previous = self.sentences[sentence.index - 1] if sentence.index else None
        if subject.type != "PERSON" or (previous and previous.passage is sentence.passage):
            return False
        root = sentence.tree.root
        office = root.child("cop") is not None and root.lower in self.lexicon.voice.officers
        verbs = (word.lemma for word in (root, *root.kids("advcl", "conj")))
        return office or not self.lexicon.lists.career_verbs.isdisjoint(verbs)


def _opening_person(names: list[Mention]) -> Mention | None:
    """An encyclopedia's `Ann Lee (born 1960)`, however the rest was parsed."""
    for mention in names:
        name, words = mention.word.name, mention.word.tree.words
        if name and name.words[0].i == 0 and mention.referent and mention.referent.type == "PERSON":
            after = words[len(name.words) :][:1]
            return mention if after and after[0].text == "(" else None
    return None
