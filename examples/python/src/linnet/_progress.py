# SPDX-License-Identifier: MIT
"""Shows how far long work has come."""
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tqdm import tqdm

Listener = Callable[[str, int, int], None]
Progress = bool | Callable[[str, int, int], object] | None


@contextmanager
def listening(progress: Progress) -> Iterator[Listener]:
    """The listener is a Python function even when it shows nothing, since calling one lets Ctrl-C in."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    shown = "", 0
    bar: Any = None

    def listen(stage: str, done: int, total: int) -> None:
        nonlocal shown, bar
        if callable(progress):
            progress(stage, done, total)
        elif progress:
            if shown != (stage, total):
                bars.close()
                shown = stage, total
                bar = tqdm(desc=stage, total=total or None, unit="", unit_scale=True, leave=False, delay=0.5)
                bars.enter_context(bar)
            bar.update(done - bar.n)

    with ExitStack() as bars:
        yield listen
