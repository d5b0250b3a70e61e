import pytest

from core.control import Control
from core.jobs import pace
from core.jobs.pace import Work, expected_seconds, timed


@pytest.fixture
def run(monkeypatch):
    """Does work on a pretend clock, and gives the error of the estimate before it."""
    now = [0.0]
    monkeypatch.setattr(pace, "time", type("Clock", (), {"monotonic": lambda: now[0]}))

    def run(amount, seconds):
        work = Work("listening", amount, assumed_pace=1.0, start_up=25)
        promised = expected_seconds({"read": work})["read"]
        with timed(work, Control()):
            now[0] += seconds
        return abs(promised / seconds - 1)

    return run


def test_one_run_sets_the_pace(run):
    assert run(600, 62) > 5
    assert run(3600, 362) < 0.05


def test_runs_of_two_sizes_tell_start_up_from_pace(run):
    def true(amount):
        return 12 + 0.1 * amount

    run(30, true(30))
    run(900, true(900))
    assert run(7200, true(7200)) < 0.1
    assert run(10, true(10)) < 0.15


def test_it_follows_a_machine_that_has_slowed(run):
    for seconds in (60, 60, 60, 120, 120, 120, 120):
        run(600, seconds)
    assert run(600, 120) < 0.3


def test_damaged_history_is_ignored(run, home):
    home.mkdir()
    (home / "pace.json").write_text('{"format_version":1,"value":{"listening":[[0,0]]}}', "utf-8")
    assert run(600, 625) == 0
