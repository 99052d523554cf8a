"""Public relation sets as examples. What a set did not label is left unjudged."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from kgbuild.evaluation.knowledgenet import judged_relations
from kgbuild.extractors.standard.tokens import pronoun_pattern
from kgbuild.training.relations.examples import Example, Fact, rows

_ANY_POST = "works_for leads member_of"
# A set's label, and the relations of which one then holds. A "~" turns the ends round.
_CORE = {
    "acquired_by": "~acquired",
    "traded_on": "listed_on",
    "subsidiary_of": "subsidiary_of",
    "competitor_of": "competes_with",
    "merged_with": "merged_with",
    "shareholder_of": "owns invested_in acquired",
    "collaboration": "partner_of contracted_with",
    "client_of": "~supplies advises",
    "undefined": "",
}
_WIKIDATA = {
    "P19": "born_in", "P20": "died_in", "P569": "born_on", "P570": "died_on", "P551": "lives_in",
    "P26": "married_to", "P40": "~child_of", "P22": "child_of", "P25": "child_of",
    "P3373": "sibling_of", "P69": "educated_at", "P108": _ANY_POST, "P102": "member_of_party",
    "P463": "member_of", "P54": "member_of", "P112": "founded_by", "P159": "headquartered_in",
    "P749": "subsidiary_of", "P176": "~produces", "P178": "~produces", "P50": "created_by",
    "P86": "created_by", "P57": "created_by", "P170": "created_by", "P166": "won",
    "P6": "~leads", "P35": "~leads", "P36": "~capital_of", "P1376": "capital_of",
}  # fmt: skip
_RELX = {
    "per:employee_of": _ANY_POST,
    "org:top_members/employees": f"~{_ANY_POST}",
    "org:founded_by": "founded_by",
    "org:founded": "founded_in",
    "org:subsidiaries": "~subsidiary_of",
    "org:city_of_headquarters": "headquartered_in",
    "per:spouse": "married_to",
    "per:country_of_birth": "born_in",
}
_HEAD = re.compile(r"\b(CEO|chief executive|(?<!vice.)president|chair\w*|head|managing)\b", re.I)
_RELATIVES = ("who", "whom", "whose", "which", "where", "that")
_LONGEST = 60  # words


def knowledgenet(file: Path) -> Iterator[Example]:
    """Of the mentions of one fact, the names are taught and the rest left unjudged."""
    for _, item in rows(file):
        read_for = judged_relations(item)
        example = Example(item["text"].replace("\n", " "), "en", read_for=frozenset(read_for))
        posts = _ANY_POST if _HEAD.search(example.text) else "works_for member_of"
        groups = defaultdict(list)
        for fact in item["facts"]:
            groups[fact["group"]].append(fact)
        for group, facts in groups.items():
            for rank, fact in enumerate(sorted(facts, key=_indirectness)):
                ends = [example.mention(*fact[end]["span"]) for end in ("subject", "object")]
                relations = posts if fact["relation"] == "works_for" else fact["relation"]
                optional = group is None or rank > 0 or _indirectness(fact)[0] > 0
                example.facts.append(Fact(ends[0], tuple(relations.split()), ends[1], optional))
        yield example


def _indirectness(fact: dict) -> tuple[int, int, int]:
    ends = fact["subject"], fact["object"]
    return (
        sum(end["text"].lower() in _RELATIVES for end in ends),
        sum(bool(pronoun_pattern("en").fullmatch(end["text"])) for end in ends),
        sum(end["span"][0] for end in ends),
    )


def core(folder: Path) -> Iterator[Example]:
    judged = frozenset(("acquired", "listed_on", "competes_with", "merged_with", "sued"))
    for number, item in enumerate(json.loads((folder / "train.json").read_bytes())):
        label, words = item["relation"], item["context"]
        loose = label in ("collaboration", "client_of", "undefined")  # many, and the least exact
        if label not in _CORE or (loose and number % 2):
            continue
        ends = [(item[f"{end}_start"], item[f"{end}_end"] + 1) for end in ("e1", "e2")]
        stops = [0, *(n + 1 for n, word in enumerate(words) if word == "."), len(words)]
        first = max(stop for stop in stops if stop <= min(ends)[0])
        last = min(stop for stop in stops if stop >= max(ends)[1])
        if words[first : last - 1].count(".") == 0 and last - first <= _LONGEST:
            ends = [(start - first, end - first) for start, end in ends]
            ends = ends[::-1] if item["invert_relation"] else ends
            yield _pair(words[first:last], ends, _CORE[label], judged)


def fewrel(folder: Path) -> Iterator[Example]:
    for label, items in json.loads((folder / "val_wiki.json").read_bytes()).items():
        for item in items if label in _WIKIDATA else ():
            ends = [(item[end][2][0][0], item[end][2][0][-1] + 1) for end in "ht"]
            yield _pair(item["tokens"], ends, _WIKIDATA[label], frozenset())


def relx(folder: Path) -> Iterator[Example]:
    item = re.compile(r'^\d+\t"(.*)"\n(\S+)\((e\d),e\d\)', re.MULTILINE)
    for file in sorted(folder.glob("??.txt")):
        for marked, label, first in item.findall(file.read_text(encoding="utf-8")):
            words: list[str] = []
            edges = {}
            for word in re.sub(r"</?e\d>", r" \g<0> ", marked).split():
                if re.fullmatch(r"</?e\d>", word):
                    edges[word] = len(words)
                else:
                    words.append(word)
            if label in _RELX and len(edges) == 4:
                order = ("e1", "e2") if first == "e1" else ("e2", "e1")
                ends = [(edges[f"<{end}>"], edges[f"</{end}>"]) for end in order]
                yield _pair(words, ends, _RELX[label], frozenset(), file.stem)


def redocred(folder: Path) -> Iterator[Example]:
    """The facts whose whole evidence is one sentence that names both ends."""
    for document in json.loads((folder / "dev_revised.json").read_bytes()):
        by_sentence: dict[int, Example] = {}
        for label in document["labels"]:
            if label["r"] not in _WIKIDATA or len(label["evidence"]) != 1:
                continue
            [at] = label["evidence"]
            ends = [
                next(
                    (m["pos"] for m in document["vertexSet"][label[e]] if m["sent_id"] == at), None
                )
                for e in "ht"
            ]
            words = document["sents"][at]
            if ends[0] and ends[1] and len(words) <= _LONGEST:
                text, offsets = _joined(words)
                new = Example(text, "en", read_for=frozenset(), closed=True)
                _add(by_sentence.setdefault(at, new), offsets, ends, _WIKIDATA[label["r"]])
        yield from by_sentence.values()


def _pair(
    words: Sequence[str], ends: Sequence, label: str, judged: frozenset[str], lang: str = "en"
) -> Example:
    text, offsets = _joined(words)
    example = Example(text, lang, read_for=judged, closed=True)
    _add(example, offsets, ends, label)
    return example


def _add(example: Example, offsets: Sequence[tuple[int, int]], ends: Sequence, label: str) -> None:
    both = [example.mention(offsets[start][0], offsets[end - 1][1]) for start, end in ends]
    subject, target = both[::-1] if label.startswith("~") else both
    if label:
        example.facts.append(Fact(subject, tuple(label.lstrip("~").split()), target))


def _joined(words: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """Tokens as they would have been typed, and where each one lies."""
    text, offsets = "", []
    for word in words:
        word = '"' if word in ("``", "''") else word
        if text and not (re.fullmatch(r"[,.;:%)-]|['’]s", word) or text[-1] in "($-"):
            text += " "
        offsets.append((len(text), len(text) + len(word)))
        text += word
    return text, offsets
