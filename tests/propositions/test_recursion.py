import random

import pytest

from kgbuild.propositions.recursion import Atom, atoms


def scripted(table, calls=None):
    def split(items):
        if calls is not None:
            calls.append(list(items))
        return [table.get(item, [item]) for item in items]

    return split


def test_splits_in_order_and_records_the_depth():
    table = {"abc": ["ab", "c"], "ab": ["a", "b"]}
    assert atoms(["abc"], scripted(table), 5) == [
        [Atom("a", 1, True), Atom("b", 1, True), Atom("c", 0, True)]
    ]


def test_asks_once_a_level_and_never_twice():
    calls = []
    atoms(["ab", "bc", "ab"], scripted({"ab": ["a", "b"], "bc": ["b", "c"]}, calls), 5)
    assert calls == [["ab", "bc"], ["a", "b", "c"]]


def test_what_still_moves_at_the_limit_is_not_atomic():
    assert atoms([0], lambda items: [[n + 1] for n in items], 5) == [[Atom(6, 5, False)]]


def test_a_failed_seed_gives_nothing_and_a_failed_part_stays_unproved():
    table = {"x": None, "ab": ["a", "b"], "b": None}
    assert atoms(["x", "ab"], scripted(table), 5) == [[], [Atom("a", 0, True), Atom("b", 0, False)]]


def test_a_runaway_seed_is_stopped():
    (found,) = atoms([""], lambda items: [[x + c for c in "abcde"] for x in items], 5, most=20)
    assert len(found) == 25
    assert not any(atom.atomic for atom in found)


@pytest.mark.parametrize("seed", range(50))
def test_agrees_with_the_algorithm_as_the_paper_states_it(seed):
    chance = random.Random(seed)
    table = {n: chance.sample(range(20), chance.randint(1, 3)) for n in range(12)}
    depth = chance.randint(0, 5)

    def apply(item):
        return set(table.get(item, [item]))

    pool, i = apply(0), 0
    while any(apply(x) != {x} for x in pool) and i < depth:
        pool, i = set().union(*map(apply, pool)), i + 1
    (found,) = atoms([0], scripted(table), depth)
    assert {atom.item for atom in found} == pool
    assert {atom.item for atom in found if atom.atomic} == {x for x in pool if apply(x) == {x}}
