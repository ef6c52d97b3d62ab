# SPDX-License-Identifier: MIT
"""The part of the accuracy benchmark in which more and more of a sample is missing from the reference."""
import re
import runpy
from functools import cache
from statistics import mean

from .bench import Bench
from .scoring import Score
from .sequences import read_fasta, read_lineages
from .splits import Split
from .tool import Call, Reference

OTHER_MARKERS = ("coi", "fish-12s", "its2")


def best_peer(bench: Bench, source: str, mix: str, split: Split, rank: str) -> tuple[float, float]:
    """Its acc and wrong. Those for the first seed are on record."""
    if bench.setting.options.seed == 1:
        table = bench.setting.shared("baselines.md").read_text()
        acc, wrong = re.findall(rf"^\| {source} \| {mix} \| ([\d.]+) / ([\d.]+)", table, re.M)[0]
        return float(acc), float(wrong)
    peer = max(bench.peer_scores(split, rank).values(), key=lambda score: score.acc)
    return peer.acc, peer.wrong


def judged(
    bench: Bench, source: str, mix: str, own: Score, half: Score, peer: tuple[float, float]
) -> list[str | float]:
    """acc, wrong, and acc at 0.5, with the targets that this row has."""
    at_least, at_most = bench.report.at_least, bench.report.at_most
    acc, wrong = peer
    if source in OTHER_MARKERS:
        return [own.acc, at_most(own.wrong, max(0.75 * wrong, 8)), at_least(half.acc, acc)]
    if mix == "strains":
        return [own.acc, at_most(own.wrong, 0.6 * wrong), at_least(half.acc, acc + 2)]
    lead, most_wrong = {"wild": (15, 15), "half": (3, 10), "known": (-0.5, 1)}[mix]
    return [at_least(own.acc, acc + lead), at_most(own.wrong, most_wrong), half.acc]


def stated_and_observed(bench: Bench, split: Split, calls: dict[str, Call]) -> str:
    """Of the calls as given, at whatever rank, where the truth reaches that rank."""
    pairs = []
    for id, lineage in read_lineages(split.folder / "query.tax").items():
        truth, called = bench.scorer.names(lineage), bench.scorer.names(calls[id].taxon)
        if 0 < len(called) <= len(truth):
            pairs.append((calls[id].confidence, called == truth[: len(called)]))
    return " / ".join(f"{100 * mean(column):.1f}" for column in zip(*pairs))


def mixes(bench: Bench) -> None:
    """Eight references, and samples of which from none to 85% is missing from them."""
    script = runpy.run_path(str(bench.setting.shared("tools/split")))
    sources = script["SOURCES"]
    headings = "best peer", "acc", "wrong", "acc at 0.5", "calibration error", "stated / observed"
    bench.report.table("Mixes, at the deepest rank", "Source", "mix", *headings)
    for source in filter(bench.wants, sources):
        sources[source] = cache(sources[source][0]), sources[source][1]
        for mix in script["MIXES"]:
            folder = script["make"](source, mix, bench.setting.scratch / source, bench.setting.options.seed)
            reference = Reference(f"mixed-{source}", folder / "ref.fasta", folder / "ref.tax")
            split = Split(folder, reference, read_fasta(folder / "query.fasta"))
            rank = "genus" if source.startswith(("rdp", "silva")) else "species"
            calls = bench.tool.calls(reference, split.queries)
            own, half = bench.score(split, rank, calls), bench.score(split, rank, calls, 0.5)
            peer = best_peer(bench, source, mix, split, rank)
            bench.report.row(
                source,
                mix,
                "{:.1f} / {:.1f}".format(*peer),
                *judged(bench, source, mix, own, half, peer),
                bench.report.at_most(bench.scorer.calibration_error(split, rank, calls), 5),
                stated_and_observed(bench, split, calls),
            )
