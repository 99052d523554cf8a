"""Pairs of nodes that may be one entity, written as lines of an alias file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from kgbuild.graph.aliases import UNDECIDED, Selector
from kgbuild.graph.corrections import parse_corrections
from kgbuild.graph.model import Doubt, KnowledgeGraph, Node
from kgbuild.graph.name_parts import Words, name_key, split_legal_form

HEADER = """\
# kgbuild aliases. Use with: kgbuild graph --aliases THIS_FILE
#
#   IBM = Big Blue                one entity, under the first name
#   Orlin != Orlin Group          two entities
#   Jordan [PERSON]               only the mentions of that type
#   Smith @ notes/memo.txt        only the mentions in that document
#
# Change each ? below to = or !=. A line that keeps its ? changes nothing.
"""
# A name with more look-alikes than this is simply a common one.
MOST_ALIKE = 4


def with_suggestions(graph: KnowledgeGraph, earlier: str, file: str) -> tuple[str, int]:
    """An alias file's text with the pairs that it lacks added, and their number."""
    rules = parse_corrections(earlier, file).rules
    known = {frozenset(pair) for rule in rules for pair in combinations(rule.names, 2)}
    entities = [node for node in graph.members.values() if node.named]
    namesakes = Counter(name_key(node.label) for node in entities)

    def selector(node: Node) -> Selector:
        return Selector(node.label, node.type if namesakes[name_key(node.label)] > 1 else None)

    lines = []
    doubts = [*graph.doubts, *_misspelt(entities), *_cut_short(entities), *_branded(entities)]
    for first, second, reason in sorted(doubts, key=_importance):
        pair = frozenset({selector(first), selector(second)})
        if len(pair) == 2 and pair not in known and frozenset({first, second}) not in graph.parted:
            known.add(pair)
            counts = f"{second.mentions} and {first.mentions} mentions"
            lines.append(
                f"{selector(second)} {UNDECIDED} {selector(first)}  # {reason}; {counts}\n"
            )
    head = earlier.replace("\r\n", "\n").rstrip("\n") + "\n" if earlier.strip() else HEADER
    return head + ("\n" if lines else "") + "".join(lines), len(lines)


def _importance(doubt: Doubt) -> tuple[int, str, str]:
    return -doubt.first.mentions * doubt.second.mentions, doubt.first.id, doubt.second.id


def _misspelt(entities: Sequence[Node]) -> Iterator[Doubt]:
    """Names that are the same but for a letter meet in a block once that letter is deleted."""
    blocks: dict[str, list[Node]] = defaultdict(list)
    for node in entities:
        name = "".join(name_key(node.label))
        if 7 <= len(name) <= 60 and name.isalpha():
            for variant in {name, *(name[:n] + name[n + 1 :] for n in range(1, len(name)))}:
                blocks[variant].append(node)
    for block in blocks.values():
        if len(block) <= MOST_ALIKE:
            for rarer, commoner in combinations(sorted(block, key=_rank), 2):
                if rarer.type == commoner.type:
                    yield Doubt(rarer, commoner, "nearly the same spelling")


def _rank(node: Node) -> tuple[int, str]:
    return node.mentions, node.id


def _cut_short(entities: Sequence[Node]) -> Iterator[Doubt]:
    """ "Keller" and "Keller Optics" """
    longer: dict[tuple[Words, str], list[Node]] = defaultdict(list)
    for node in entities:
        stem = split_legal_form(name_key(node.label))[0]
        if len(stem) > 1 and stem[-1].isalpha():
            longer[stem[:-1], node.type].append(node)
    for node in entities:
        block = longer.get((name_key(node.label), node.type), [])
        if len(block) <= MOST_ALIKE:
            yield from (Doubt(node, full, "the start of the name") for full in block)


def _branded(entities: Sequence[Node]) -> Iterator[Doubt]:
    """ "Firefox" and "Mozilla Firefox", when there is also a firm called Mozilla"""
    keys = {name_key(node.label): node for node in entities if node.type not in ("PERSON", "PLACE")}
    for key, node in keys.items():
        if len(key) > 1 and key[:1] in keys and key[1:] in keys:
            yield Doubt(keys[key[1:]], node, "the name without its maker's")
