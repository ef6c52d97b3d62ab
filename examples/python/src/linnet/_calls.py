# SPDX-License-Identifier: MIT
"""What a classifier says about some sequences."""
from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core


def _arrays(frame: _core._Frame) -> dict[str, NDArray[Any]]:
    def spelled_out(texts: list[str], codes: NDArray[np.uint32]) -> NDArray[np.object_]:
        return np.array([text or None for text in texts], dtype=object).take(codes)

    return {name: spelled_out(*cells) if isinstance(cells, tuple) else cells for name, cells in frame.items()}


class Calls:
    """A call for each sequence, in the order given. Made by `Classifier.classify`."""

    def __init__(self, core: _core.Calls, ids: Sequence[Hashable]) -> None:
        self._core = core
        self.ids = ids

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        learnt = self._core.prior_sentence()
        return f"<linnet.Calls of {len(self):,} sequences{'; ' if learnt else ''}{learnt}>"

    def to_pandas(self) -> pd.DataFrame:
        """The columns of `linnet classify`."""
        return pd.DataFrame({"Feature ID": self.ids} | _arrays(self._core.columns()), copy=False)

    def by_rank(self) -> pd.DataFrame:
        """The names, by id, with a column for each rank. Those below the cutoff are missing."""
        return pd.DataFrame(_arrays(self._core.by_rank()), index=pd.Index(self.ids, name="Feature ID"))

    @property
    def ranks(self) -> list[str]:
        """The ranks' names, from the top down."""
        return self._core.ranks()

    @property
    def confidences(self) -> NDArray[np.float64]:
        """Of the best lineages: a row for each sequence, a column for each rank, NaN where it has no name."""
        return self._core.confidences().reshape(len(self), len(self.ranks))

    @property
    def prior(self) -> dict[str, float] | None:
        """The shares under which the confidences hold, for `prior=`. None for the published methods."""
        return dict(self._core.prior()) or None

    def with_cutoff(self, cutoff: float) -> Calls:
        """The calls that another cutoff would have given, without classifying again."""
        return Calls(self._core.with_cutoff(cutoff), self.ids)
