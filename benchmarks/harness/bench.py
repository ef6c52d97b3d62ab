# SPDX-License-Identifier: MIT
"""What every part of the accuracy benchmark works with."""
from .peers import peer_calls
from .scoring import Score, Scorer
from .sequences import numbered
from .setting import Setting
from .splits import Split
from .tool import Call, Reference, Tool


class Bench:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.report = setting.report
        self.tool = Tool(setting)
        self.scorer = Scorer(setting)

    def wants(self, name: str) -> bool:
        return any(part in name for part in self.setting.options.sets)

    def score(self, split: Split, rank: str, calls: dict[str, Call], cutoff: float | None = None) -> Score:
        lineages = {id: call.taxon if cutoff is None else call.cut_at(cutoff) for id, call in calls.items()}
        return self.scorer.score(split, rank, lineages)

    def peer_scores(self, split: Split, rank: str) -> dict[str, Score]:
        return {
            title: self.scorer.score(split, rank, lineages)
            for peer in self.setting.options.peers
            for title, lineages in peer_calls(self.setting, peer, split.reference, split.queries).items()
        }

    def names(self, reference: Reference, reads: list[str]) -> list[tuple[str, ...]]:
        return [
            self.scorer.names(call.taxon) for call in self.tool.calls(reference, numbered(reads)).values()
        ]
