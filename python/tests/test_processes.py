"""Signals, threads, `fork` and memory, each in a process of its own."""

import os
import signal
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs fork and signals")
PRELUDE = """
import os, signal, threading, time, warnings
import numpy as np, sheetcast
warnings.simplefilter("ignore")
"""


def run(script):
    # The limit only ends a test that has hung.
    return subprocess.run([sys.executable, "-c", PRELUDE + textwrap.dedent(script)], timeout=120, check=False)


@pytest.mark.parametrize(
    "call",
    [
        "life(np.random.default_rng(1).random((900, 900)) < 0.4, 'a.xlsx', generations=1000000, last=True, rule='B2/S', edge='wrap')",
        "export(['1111', '1P.1', '1111'], 'a.gif', spin=True, frames=1000000, size=(640, 400))",
    ],
)
def test_another_thread_runs_during_a_long_call_and_ctrl_c_leaves_no_file(call):
    ended = run(f"""
        def interrupt_once_it_is_writing():
            while not any(name.endswith(".tmp") for name in os.listdir()):
                time.sleep(0.01)
            os.kill(os.getpid(), signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=interrupt_once_it_is_writing, daemon=True).start()
        sheetcast.{call}
    """)
    assert ended.returncode == -signal.SIGINT and os.listdir() == []


def test_it_works_after_fork():
    ended = run("""
        frames = np.arange(40 * 64 * 96, dtype=np.uint8).reshape(40, 64, 96) % 50
        def round_trip(name):
            sheetcast.write(name, frames)
            return np.array_equal(sheetcast.read(name)[..., 0], frames)
        assert round_trip("parent.xlsx")
        for _ in range(5):
            if os.fork() == 0:
                os._exit(0 if round_trip("child.xlsx") else 1)
            assert os.wait()[1] == 0
    """)
    assert ended.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of memory")
@pytest.mark.parametrize("keywords", ["", "cmap='viridis'"])
def test_a_writer_holds_no_frames_in_memory(keywords):
    ended = run(f"""
        import resource
        def peak_after(count):
            with sheetcast.Writer("a.xlsx", {keywords}) as writer:
                for number in range(count):
                    writer.push(np.full((200, 200), number % 50, np.uint8))
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        # The extra frames would take 36 MB as RGB.
        short = peak_after(100)
        assert peak_after(400) - short < 12e6
    """)
    assert ended.returncode == 0


def test_a_forked_process_cannot_push_frames_that_would_be_lost():
    script = """
        with sheetcast.Writer("a.xlsx") as writer:
            writer.push([[0, 1]])
            if os.fork() == 0:
                try:
                    writer.push([[1, 0]])
                except sheetcast.CallError:
                    os._exit(0)
                os._exit(1)
            assert os.wait()[1] == 0
        assert len(sheetcast.read("a.xlsx")) == 1
    """
    assert run(script).returncode == 0
