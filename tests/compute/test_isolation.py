import os
import subprocess
import sys
import threading
import time

import psutil
import pytest

from gleanery.compute import isolation
from gleanery.compute.isolation import Allowance, Stopped, isolated

AMPLE = Allowance(60, 500_000_000)


def run(code, allowance=AMPLE):
    """The items of an expression, which is evaluated in the child."""
    return isolated(eval, (code,), allowance)


def child_id():
    return next(iter([*run("[__import__('os').getpid()]")]))


def test_items_come_in_order_from_one_other_process():
    assert list(run("(print(n) or n for n in range(50_000))")) == list(range(50_000))
    assert child_id() == child_id() != os.getpid()


def test_a_child_outlives_the_thread_that_asked_for_it_but_not_a_long_rest(monkeypatch):
    monkeypatch.setattr(isolation, "_idle", [])
    ids = []
    (thread := threading.Thread(target=lambda: ids.append(child_id()))).start()
    thread.join()
    time.sleep(0.3)
    assert child_id() == ids[0]
    child = psutil.Process(ids[0])
    monkeypatch.setattr(isolation, "IDLE_SECONDS", 0)
    while child.is_running():
        time.sleep(0.05)
    assert child_id() != ids[0]


def test_work_can_renew_its_time():
    child_id()
    spin = "any(__import__('time').time() > end for _ in iter(int, 1))"
    renew = "__import__('gleanery.compute.isolation').compute.isolation.renew(60)"
    code = f"[{renew} or {spin} for end in [__import__('time').time() + 0.7]]"
    assert list(run(code, AMPLE._replace(seconds=0.1))) == [True]


def test_a_slow_consumer_costs_the_child_no_time():
    child_id()
    items = run("('x' * 10**6 for _ in range(3))", AMPLE._replace(seconds=0.2))
    next(items)
    time.sleep(1.5)
    assert len(list(items)) == 2


def test_an_error_follows_the_items_before_it():
    items = run("(1 // n for n in (1, 0))")
    assert next(items) == 1
    with pytest.raises(ZeroDivisionError):
        next(items)


@pytest.mark.parametrize(
    ("code", "seconds", "cause"),
    [
        ("__import__('re').match('(a*)*b', 'a' * 99)", 0.2, "time"),
        ("__import__('time').sleep(999)", 0.1, "time"),
        ("(b'x' * 999 for _ in iter(int, 1))", 0.1, "time"),
        ("[b'x' * 10**9]", 60, "memory"),
        ("__import__('ctypes').string_at(0)", 60, "crash"),
    ],
)
def test_a_fault_costs_only_its_own_job(code, seconds, cause):
    child_id()
    with pytest.raises(Stopped) as stopped:
        for _ in run(code, AMPLE._replace(seconds=seconds)):
            pass
    assert stopped.value.cause == cause
    assert list(run("[1]")) == [1]


def test_a_job_that_is_dropped_ends_its_child():
    items = run("((__import__('os').getpid(), 'x' * 10**6) for _ in iter(int, 1))")
    pid, _ = next(items)
    assert child_id() != pid
    items.close()
    assert not psutil.pid_exists(pid)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, not while the GIL is held")
def test_closing_a_crew_ends_its_hanging_work():
    crew, endless = isolation.Crew(1), Allowance(3600, 10**9)
    job = crew.submit(lambda: list(isolated(time.sleep, (3600,), endless)))
    while not job.running():
        time.sleep(0.01)
    crew.close()
    assert isinstance(job.exception(), Stopped)


def test_a_busy_child_dies_with_a_script_that_has_no_guard(tmp_path):
    stuck = "__import__('re').match('(a*)*b', 'a' * 99)"
    code = f"({stuck} if n else (__import__('os').getpid(), 'x' * 10**6) for n in (0, 1))"
    (tmp_path / "script.py").write_text(
        "from gleanery.compute.isolation import Allowance, isolated\n"
        f"for pid, _ in isolated(eval, ({code!r},), Allowance(999, 10**9)):\n"
        "    print(pid, flush=True)\n"
    )
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE) as top:
        child = psutil.Process(int(top.stdout.readline()))
        top.kill()
    for _ in range(300):
        if psutil.wait_procs([child], timeout=0.1)[0] or child.status() == psutil.STATUS_ZOMBIE:
            return
    child.kill()
    pytest.fail("the child outlived its parent")
