# SPDX-License-Identifier: MIT
"""Long work lets other threads run, shows progress, and can be stopped."""
import signal
import sys
import threading
import time

import pytest

import linnet
from linnet._progress import listening


@pytest.fixture(scope="module")
def minutes_of_work(asvs):
    """Evidence is not remembered from read to read."""
    return {"sequences": list(asvs.values()) * 5000, "evidence": True, "prior": "reference"}


def test_another_thread_runs_and_its_ctrl_c_ends_the_work(classifier, minutes_of_work):
    started, reports = threading.Event(), []

    def press_ctrl_c():
        started.wait()
        signal.raise_signal(signal.SIGINT)

    def follow(stage, done, total):
        reports.append((done, total))
        started.set()

    usual_interval = sys.getswitchinterval()
    usual_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.setswitchinterval(1000)  # So the other thread runs only if the GIL is let go.
    try:
        threading.Thread(target=press_ctrl_c).start()
        with pytest.raises(KeyboardInterrupt):
            classifier.classify(**minutes_of_work, threads=2, progress=follow)
    finally:
        sys.setswitchinterval(usual_interval)
        signal.signal(signal.SIGINT, usual_handler)
    done, total = reports[-1]
    assert done < total / 2 and total == len(minutes_of_work["sequences"])


def test_an_exception_of_the_listener_ends_the_work(classifier, demo):
    def give_up(stage, done, total):
        raise TimeoutError(stage)

    with pytest.raises(TimeoutError, match="Reading"):
        linnet.Classifier.train(demo / "gold.fasta.gz", demo / "gold.tax.gz", progress=give_up)
    with pytest.raises(TimeoutError, match="Classifying"):
        classifier.classify(demo / "reads/gut1_R1.fastq.gz", threads=2, progress=give_up)


def test_a_bar_is_shown_if_asked_for_and_not_in_a_log(capsys):
    for progress in (None, True):
        with listening(progress) as listener:
            listener("Training", 1, 4)
            time.sleep(0.6)
            listener("Training", 2, 4)
        assert ("Training:  50%" in capsys.readouterr().err) == bool(progress)
