# SPDX-License-Identifier: MIT
"""Runs linnet profile, and reads its tables."""
import csv
import shutil
from pathlib import Path

from .timing import Timer
from .tool import Reference, Usage


def profile(timer: Timer, reads: Path, *options: str, reference: Reference | None = None) -> Usage:
    """From a saved model, into the scratch folder `profile`, with nothing to resume."""
    output = timer.setting.scratch / "profile"
    shutil.rmtree(output, ignore_errors=True)
    source = timer.tool.classify_command(reference or timer.reference, "calibrated")[1:]
    return timer.tool.run("profile", *source, reads, *options, "-o", output)


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def result(timer: Timer, name: str) -> list[dict[str, str]]:
    return read_rows(timer.setting.scratch / "profile" / name)
