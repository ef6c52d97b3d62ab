# SPDX-License-Identifier: MIT
"""Accuracy measures. Edgar's, and the way in which names are compared, come from the `score` script."""
import runpy
from collections import defaultdict
from dataclasses import dataclass

from .sequences import Table, read_lineages
from .setting import Setting
from .splits import Split
from .tool import Call

DEPTH = {"family": 5, "genus": 6, "species": 7}


@dataclass(frozen=True)
class Score:
    """In percent; see the score script."""

    acc: float
    recall: float
    over: float
    wrong: float

    def __str__(self) -> str:
        return f"{self.acc:.1f} / {self.wrong:.1f}"


class Scorer:
    def __init__(self, setting: Setting) -> None:
        self._script = runpy.run_path(str(setting.shared("tools/score")))

    def names(self, lineage: str) -> tuple[str, ...]:
        """Lower case, without prefixes or placeholders."""
        return tuple(self._script["lineage"](lineage))

    def score(self, split: Split, rank: str, lineages: Table) -> Score:
        calls = {id: self.names(lineage) for id, lineage in lineages.items()}
        return Score(**self._script["measure"](split.folder, calls)[rank])

    def calibration_error(self, split: Split, rank: str, calls: dict[str, Call]) -> float:
        """The gap between stated and observed in ten equal-width bins, weighted by their reads, in points.

        Counts the queries whose true and best lineages both reach the rank.
        """
        depth = DEPTH[rank]
        gaps: dict[int, list[float]] = defaultdict(list)
        for id, lineage in read_lineages(split.folder / "query.tax").items():
            truth, best = self.names(lineage)[:depth], self.names(calls[id].best_lineage)[:depth]
            if len(truth) == len(best) == depth:
                stated = calls[id].confidences[depth - 1]
                gaps[min(int(10 * stated), 9)].append(stated - (best == truth))
        return 100 * sum(abs(sum(gap)) for gap in gaps.values()) / sum(map(len, gaps.values()))


def f_measure(expected: Table, observed: Table, depth: int) -> float:
    """As in tax-credit (Bokulich et al. 2018): too shallow is a miss, and any other error is also false."""

    def cut(lineage: str) -> str:
        return ";".join(name.strip() for name in lineage.split(";")[:depth])

    right = false = 0
    for id in expected:
        truth, call = cut(expected[id]), cut(observed[id])
        right += call == truth
        false += not truth.startswith(call) and call not in ("Unassigned", "Unclassified", "No blast hit")
    return 2 * right / (right + false + len(expected))
