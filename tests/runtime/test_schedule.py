import itertools

import psutil
import pytest

from kgbuild.core.errors import EngineError
from kgbuild.core.options import Options
from kgbuild.core.outcome import Failure
from kgbuild.runtime import machine
from kgbuild.runtime.pool import Pool
from kgbuild.runtime.schedule import Inline, Job, Pause, in_order
from tests.runtime.toys import Obey


def jobs(*items):
    return [Job(item, item, 1, finish=lambda value: value) for item in items]


def run(stream, *, batch_size, workers=2, timeout=None, notify=print):
    pool = Pool(Obey(), workers, notify, timeout)
    outcomes = in_order(stream, pool, batch_size, most_deaths=3)
    try:
        return [x for x in outcomes if not isinstance(x, Pause)]
    finally:
        pool.close()


def test_outcomes_keep_the_order_of_the_input_however_long_each_takes():
    stream = [*jobs("sleep 0.3", "a"), "passing", *jobs("b", "c")]
    assert run(stream, batch_size=1) == ["SLEEP", "A", "passing", "B", "C"]


def test_a_job_that_kills_its_worker_costs_only_itself():
    outcomes = run(jobs("a", "die", "b", "c", "d"), batch_size=3)
    assert outcomes[:1] + outcomes[2:] == ["A", "B", "C", "D"]
    assert outcomes[1] == Failure(
        "die", "its worker died twice (killed, perhaps for lack of memory)"
    )


def test_a_worker_that_is_killed_once_costs_nothing(tmp_path):
    assert run(jobs("a", f"die-once {tmp_path}/mark"), batch_size=2) == ["A", "DIE-ONCE"]


def test_workers_that_always_die_end_the_run():
    with pytest.raises(EngineError, match="keep dying"):
        run(jobs(*["die"] * 50), batch_size=10)


def test_a_job_that_hangs_costs_only_itself():
    first, hung, last = run(jobs("a", "sleep 600", "b"), batch_size=0, workers=1, timeout=1)
    assert (first, last) == ("A", "B")
    assert "limit of 1 s" in hung.cause


def test_a_workers_notes_and_errors_reach_the_run_and_no_worker_is_left():
    notes, before = [], psutil.Process().children()
    with pytest.raises(EngineError, match="no model"):
        run(jobs("say hello", "refuse no model", "sleep 600"), batch_size=1, notify=notes.append)
    assert notes == ["hello"]
    assert set(psutil.Process().children()) <= set(before)


def test_an_endless_input_is_read_only_a_little_ahead():
    class NeverEarly(Inline):
        def submit(self, items):
            return NeverEarly(self.work, items)

        def done(self):
            return False

    taken = itertools.count()
    endless = (Job("n", n, 1, finish=int) for n in taken)
    outcomes = in_order(endless, NeverEarly(list), batch_size=10)
    assert list(itertools.islice(outcomes, 1000)) == list(range(1000))
    assert next(taken) < 1100


def test_a_pause_lets_out_what_was_waiting_for_a_full_batch():
    def stream():
        yield from [*jobs("a"), Pause()]
        pytest.fail("waited for more input")

    assert next(in_order(stream(), Inline(list), batch_size=100)) == "a"


@pytest.mark.parametrize(
    ("options", "propositioner", "size", "memory", "expected"),
    [
        (Options(), "rules", 1e9, 64e9, 8),
        (Options(), "rules", float("inf"), 64e9, 8),
        (Options(), "rules", 5_000, 64e9, 1),
        (Options(), "rules", 350_000, 64e9, 3),
        (Options(), "rules", 1e9, 3e9, 2),
        (Options(), "rules", 1e9, 1e8, 1),
        (Options(), "model", 1e9, 64e9, 1),
        (Options(extractor="llm"), "rules", 1e9, 64e9, 1),
        (Options(parser_model="en_core_web_trf"), "rules", 1e9, 64e9, 1),
    ],
)
def test_the_default_number_of_workers(monkeypatch, options, propositioner, size, memory, expected):
    monkeypatch.setattr(machine, "cores", lambda: 8)
    monkeypatch.setattr(machine, "_free_memory", lambda: int(memory))
    assert machine.default_workers(options, propositioner, size) == expected
