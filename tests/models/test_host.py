import threading
import time

import psutil
import pytest

from core.control import Control
from core.errors import Cancelled, InputError, OperationFailed
from models.host import EngineHost
from tests.support import engine_work as work


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_process_stays_warm_and_holds_one_engine(host):
    (first,), (again,) = (list(host.stream(Control(), work.load, "speech")) for _ in range(2))
    list(host.stream(Control(), work.load, "language"))
    (reloaded,) = host.stream(Control(), work.load, "speech")
    assert first == again != reloaded


def test_failures_cross_over_and_leave_the_process_running(host):
    with pytest.raises(InputError, match="no sound"):
        list(host.stream(Control(), work.refuse))
    pid = host.pid
    with pytest.raises(OperationFailed, match="ZeroDivisionError"):
        list(host.stream(Control(), work.divide_by_zero))
    with pytest.raises(OperationFailed, match="ran out of memory"):
        list(host.stream(Control(), work.run_out_of_memory))
    with pytest.raises(OperationFailed, match="No module named 'no_such_engine'"):
        list(host.stream(Control(), work.count_to, work.Broken()))
    assert host.pid == pid


def test_a_crash_fails_one_job_only(host):
    with pytest.raises(OperationFailed, match="stopped unexpectedly"):
        list(host.stream(Control(), work.crash))
    assert list(host.stream(Control(), work.count_to, 3)) == [1, 2, 3]


def test_a_kill_in_the_middle_of_an_answer_is_a_crash_too(host):
    stream = host.stream(Control(), work.answer_at_length)
    next(stream)
    assert host._child[1].poll(60)
    time.sleep(0.1)  # it sends the answer's length first
    psutil.Process(host.pid).kill()
    with pytest.raises(OperationFailed, match="stopped unexpectedly"):
        next(stream)


def test_cancel_kills_work_that_never_answers(host):
    control = Control()
    stream = host.stream(control, work.hang)
    next(stream)
    pid = host.pid
    threading.Timer(0.1, control.cancel).start()
    with pytest.raises(Cancelled):
        next(stream)
    assert not psutil.pid_exists(pid)


def test_an_abandoned_stream_leaves_nothing_for_the_next(host):
    stream = host.stream(Control(), work.count_for_ever)
    next(stream)
    stream.close()
    assert list(host.stream(Control(), work.count_to, 2)) == [1, 2]


def test_pause_stops_the_process_and_loses_nothing(host):
    control = Control()
    stream = host.stream(control, work.count_for_ever)
    heard = [next(stream)]
    control.pause()
    reader = threading.Thread(target=lambda: heard.extend(next(stream) for _ in range(20)))
    reader.daemon = True
    reader.start()
    eventually(lambda: psutil.Process(host.pid).status() == psutil.STATUS_STOPPED)
    assert heard == [0]
    control.resume()
    reader.join()
    stream.close()
    assert heard == list(range(21))


def test_an_idle_process_ends_and_starts_again():
    host = EngineHost(idle_seconds=0.05)
    stream = host.stream(Control(), work.count_to, 1)
    next(stream)
    pid = host.pid
    list(stream)
    eventually(lambda: not psutil.pid_exists(pid))
    assert list(host.stream(Control(), work.count_to, 1)) == [1]
