"""Matches alias rules to mentions, and clusters the mentions under those constraints."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from kgbuild.core.errors import InputError
from kgbuild.graph.aliases import APART, MERGE, UNDECIDED, Rule, Selector
from kgbuild.graph.model import Term
from kgbuild.graph.name_parts import Words, name_key
from kgbuild.graph.readings import Mention

# For each keep-apart rule that covers a cluster, the side of the rule that it is on.
# A claim between two mentions is such a rule too.
Barrier = Rule | tuple[Mention, Mention]
Sides = dict[Barrier, int]


class Clusters:
    """Union-find over mentions that never joins what has been parted."""

    def __init__(self) -> None:
        self._parent: dict[Mention, Mention] = {}
        self.sides: dict[Mention, Sides] = {}

    def root(self, mention: Mention) -> Mention:
        while (parent := self._parent.get(mention)) is not None:
            if (above := self._parent.get(parent)) is not None:
                self._parent[mention] = above
            mention = above or parent
        return mention

    def barrier(self, first: Mention, second: Mention) -> Barrier | None:
        """The rule that keeps the two apart."""
        if not self.sides:
            return None
        one, other = (self.sides.get(self.root(mention), {}) for mention in (first, second))
        one, other = sorted((one, other), key=len)
        return next((rule for rule, side in one.items() if other.get(rule, side) != side), None)

    def keep_apart(self, first: Mention, second: Mention) -> None:
        """Unless they are joined already."""
        if self.root(first) is not self.root(second):
            for side, mention in enumerate((first, second)):
                self.sides.setdefault(self.root(mention), {})[first, second] = side

    def parted(self) -> Iterator[tuple[Mention, Mention]]:
        """The pairs of clusters that the analyst keeps apart."""
        covered: dict[Rule, list[tuple[Mention, int]]] = defaultdict(list)
        for root, sides in self.sides.items():
            for rule, side in sides.items():
                if isinstance(rule, Rule):
                    covered[rule].append((root, side))
        for roots in covered.values():
            yield from ((a, b) for (a, one), (b, other) in combinations(roots, 2) if one != other)

    def join(self, mention: Mention, target: Mention) -> bool:
        mention, target = self.root(mention), self.root(target)
        if mention is target:
            return True
        if self.barrier(mention, target):
            return False
        self._parent[mention] = target
        if mention in self.sides:
            self.sides.setdefault(target, {}).update(self.sides.pop(mention))
        return True

    def join_all(self, mentions: Iterable[Mention]) -> None:
        """Join as many as the rules allow."""
        heads: list[Mention] = []
        for mention in mentions:
            if not any(self.join(mention, head) for head in heads):
                heads.append(mention)


def selects(selector: Selector, doc: str, type_: str) -> bool:
    return selector.doc in (None, doc) and (selector.type or type_).upper() == type_.upper()


class Selectors:
    """Names from rules, to be looked up by a record's term."""

    def __init__(self, selectors: Iterable[Selector]) -> None:
        self._by_key: dict[Words, list[Selector]] = defaultdict(list)
        for selector in selectors:
            self._by_key[name_key(selector.name)].append(selector)

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def matching(self, term: Term, doc: str) -> list[Selector]:
        named = self._by_key.get(name_key(term.label), ()) if self else ()
        return [selector for selector in named if selects(selector, doc, term.type)]


class Decisions:
    """Applies the rules. `labels` has the name that the analyst gave each merge.

    The `confined` mentions were merged for one document only, so they join nothing else.
    """

    def __init__(self, rules: Sequence[Rule], mentions: Iterable[Mention]) -> None:
        self.clusters = Clusters()
        self.warnings: list[str] = []
        self.labels: list[tuple[Mention, Selector]] = []
        self.merged: set[Mention] = set()
        self._anchors: dict[Selector, Mention] = {}
        self._named: dict[Words, list[Mention]] = defaultdict(list)
        for mention in mentions if rules else ():
            self._named[name_key(mention.label)].append(mention)
        scoped = (n for r in rules if r.sign == MERGE for n in r.names if n.doc and n != r.anchor)
        self.confined = {mention for name in scoped for mention in self._matches(name)}
        for rule in rules:
            if rule.sign == APART:
                self._part(rule)
        for rule in rules:
            if rule.sign == MERGE:
                self._merge(rule)
        self._warn([rule for rule in rules if rule.sign != UNDECIDED])

    def _matches(self, selector: Selector) -> list[Mention]:
        named = self._named.get(name_key(selector.name), [])
        return [mention for mention in named if selects(selector, mention.doc, mention.type)]

    def _part(self, rule: Rule) -> None:
        """A mention that fits two sides takes the narrower: "Smith @ memo.txt != Smith"."""
        best: dict[Mention, tuple[tuple[bool, ...], int]] = {}
        for side, name in enumerate(rule.names):
            for mention in self._matches(name):
                fit = (mention.label == name.name, bool(name.doc), bool(name.type))
                if mention not in best or fit > best[mention][0]:
                    best[mention] = fit, side
        for mention, (_, side) in best.items():
            self.clusters.sides.setdefault(mention, {})[rule] = side

    def _merge(self, rule: Rule) -> None:
        names = sorted(rule.names, key=lambda name: name is not rule.anchor)
        groups = {name: group for name in names if (group := self._exact_first(name))}
        if not groups:
            return
        target = self._anchors.setdefault(rule.anchor, next(iter(groups.values()))[0])
        for group in groups.values():
            self.merged.update(group)
            joined = [self.clusters.join(mention, target) for mention in group]
            if not any(joined) and isinstance(
                other := self.clusters.barrier(group[0], target), Rule
            ):
                raise InputError(
                    f"{rule.place}: this merge contradicts {other.place}, which keeps the names "
                    "apart; remove one of the two lines"
                )
        self.labels.append((target, rule.anchor))

    def _exact_first(self, name: Selector) -> list[Mention]:
        """A line for one document overrules a line for all."""
        found = [m for m in self._matches(name) if name.doc or m not in self.confined]
        return sorted(found, key=lambda mention: mention.label != name.name)

    def _warn(self, rules: Sequence[Rule]) -> None:
        for rule in rules:
            missing = [name for name in rule.names if not self._matches(name)]
            # The first name of a merge may be a new label.
            if rule.sign == MERGE and missing == [rule.anchor]:
                continue
            self.warnings += [f"{rule.place}: no record names {name}" for name in missing]
