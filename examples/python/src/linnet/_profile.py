# SPDX-License-Identifier: MIT
"""From a run's reads to its variants and their counts."""
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from . import _core
from ._calls import Calls
from ._classifier import Classifier
from ._inputs import File, Table, file_name, table_source
from ._progress import Progress, listening


@dataclass(frozen=True, eq=False, repr=False)
class Profile:
    """What `profile` found. Every read is counted once, in a variant or in a row that starts `other:`."""

    variants: pd.DataFrame
    """By id, the commonest first: the Sequence, and the columns of `linnet classify --evidence`."""
    counts: pd.DataFrame
    """A column for each sample, and a row for each variant and then for each taxon of the other reads."""
    taxonomy: pd.DataFrame
    """For each row of `counts`, its name at each rank."""
    notes: list[str]
    """Which files were left out, and why."""

    def __repr__(self) -> str:
        extent = f"<linnet.Profile: {len(self.variants):,} variants in {self.counts.shape[1]:,} samples>"
        return "\n".join([extent, *self.notes])


def profile(
    reads: File | Iterable[File],
    classifier: Classifier,
    *,
    primers: Sequence[str] = (),
    prior: Table = "run",
    threads: int = 0,
    progress: Progress = None,
) -> Profile:
    """Trims and merges reads, finds their variants and names those, as `linnet profile` does.

    `reads` is a folder, a sample sheet, or files of reads. The rest is as for `Classifier`.
    """
    paths = [file_name(path) for path in ([reads] if isinstance(reads, (str, os.PathLike)) else reads)]
    with listening(progress) as listener:
        variants, bases, rows, ids, samples, cells, notes = _core.profile(
            classifier._core.with_prior(table_source(prior)), paths, primers, threads, listener
        )
    table = Calls(variants, ids[: len(bases)]).to_pandas().set_index("Feature ID")
    table.insert(0, "Sequence", bases)
    taxonomy = Calls(rows, ids).by_rank()
    counts = pd.DataFrame(cells.reshape(len(ids), len(samples)), index=taxonomy.index, columns=samples)
    return Profile(table, counts, taxonomy, notes)
