"""Tests that a long call can be interrupted, and can neither block nor crash the interpreter.

Each test runs a script in a process of its own."""

import signal
import subprocess
import sys
import textwrap

import pytest
from common import HOPELESS

PRELUDE = f"""
import threading, time
import eight
HOPELESS = "{HOPELESS}"
FOREVER = dict(max_nodes=10**30)
"""
# A test that hangs fails after this many seconds.
TIMEOUT_SECONDS = 60

# Calls that would run far longer than any test, unless they are interrupted.
ENDLESS = [
    "eight.solve(HOPELESS, **FOREVER)",
    "eight.solve(HOPELESS, algorithm='beam', time_limit=1e6)",
    "eight.solve(HOPELESS, algorithm='idastar', heuristic=lambda board: 0, **FOREVER)",
    "eight.solve(HOPELESS, algorithm='idastar', heuristic=min, **FOREVER)",
    "eight.distances([*eight.random_boards(1, 5, distance=3), HOPELESS], **FOREVER)",
    "eight.best_moves([HOPELESS] * 4, **FOREVER)",
    "eight.random_boards(10**6, 4, distance=62)",
    "eight.audit(lambda board: time.sleep(1) or 0)",
    "eight.audit(lambda boards: time.sleep(1e6), batch=True)",
    "eight.scramble(10**6, 10**6)",
    "eight.evaluate(['213456780'], lambda boards: 0, 10**12)",
    "eight.check(HOPELESS, '110', eight.Problem(format='length'))",
]


def run(script: str) -> str:
    """Run a script after `PRELUDE` in a new interpreter, and return its standard output."""
    words = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(words, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("call", ENDLESS)
def test_other_threads_run_and_ctrl_c_ends_the_call(call: str) -> None:
    # The signal comes from a Python thread, which can send it only if the call lets it run.
    script = f"""
        import os, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, [os.getpid(), {signal.SIGINT.value}]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(eight.solve("123405786").moves)
    """
    assert run(script) == "rd\n"


@pytest.mark.parametrize("call", ENDLESS)
def test_the_interpreter_can_end_beside_a_daemon_that_searches(call: str) -> None:
    script = f"""
        threading.Thread(target=lambda: {call}, daemon=True).start()
        time.sleep(0.3)
        class Slow:
            def __del__(self, sleep=time.sleep):
                sleep(1.1)
        keeps_the_end_waiting = Slow()
        print("done")
    """
    assert run(script) == "done\n"


def test_endless_recursion_is_an_exception() -> None:
    script = """
        def heuristic(board):
            return eight.solve(board, algorithm="idastar", heuristic=heuristic).length
        try:
            heuristic("867254301")
        except RecursionError:
            print("caught")
    """
    assert run(script) == "caught\n"


def test_a_deep_search_fits_a_small_stack() -> None:
    script = """
        def search():
            board, how = eight.random_boards(1, 16, seed=1)[0], dict(weight=1000, max_nodes=10**6)
            for heuristic in "manhattan", lambda board: sum(board[:128]) % 7:
                try:
                    eight.solve(board, algorithm="idastar", heuristic=heuristic, **how)
                except eight.GaveUp as error:
                    print(error.reason)
        threading.stack_size(128 << 10)
        threading.Thread(target=search).start()
    """
    assert run(script) == "its path grew too deep\n" * 2


def test_a_search_that_the_system_has_no_memory_for_gives_up() -> None:
    script = """
        import resource
        pages = int(open("/proc/self/statm").read().split()[0])
        resource.setrlimit(resource.RLIMIT_AS, [pages * resource.getpagesize() + (300 << 20)] * 2)
        try:
            eight.solve(HOPELESS, algorithm="bfs", memory_limit=10**6)
        except eight.GaveUp as error:
            print(error.reason)
        print(eight.solve(HOPELESS, width=10**8, memory_limit=10**6, max_nodes=10**9).size)
    """
    assert run(script) == "the system ran out of memory\n(5, 5)\n"


def test_a_switch_ends_the_calls_of_a_thread_pool_at_ctrl_c() -> None:
    script = f"""
        import os, signal
        from concurrent.futures import ThreadPoolExecutor
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, [os.getpid(), {signal.SIGINT.value}]).start()
        try:
            with ThreadPoolExecutor(9) as pool, eight.Cancel() as stop:
                calls = [
                    pool.submit(eight.solve, HOPELESS, cancel=stop, **FOREVER),
                    pool.submit(eight.distances, [HOPELESS] * 3, cancel=stop, **FOREVER),
                    pool.submit(eight.Problem().solve, HOPELESS, cancel=stop, **FOREVER),
                    pool.submit(eight.answer, HOPELESS, cancel=stop),
                    pool.submit(eight.evaluate, ["213456780"], lambda _: 0, 10**12, cancel=stop),
                    pool.submit(eight.random_boards, 10**6, 4, distance=62, cancel=stop),
                    pool.submit(eight.scramble, 10**6, 10**6, cancel=stop),
                    pool.submit(eight.audit, lambda board: time.sleep(0.1) or 0, cancel=stop),
                    pool.submit(eight.build_table, 5, cancel=stop),
                ]
                calls[0].result()
        except KeyboardInterrupt:
            print({{call.exception().reason for call in calls}})
    """
    assert run(script) == "{'it was cancelled'}\n"
