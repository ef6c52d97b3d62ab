# SPDX-License-Identifier: MIT
"""Runs the other classifiers, most through the `peers` script, and caches their models and calls."""

import hashlib
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .further_peers import FURTHER_PEERS
from .sequences import Table, read_lineages, write_fasta, write_lineages
from .setting import Setting
from .tool import Reference

TITLES = {
    "rdp": "RDP",
    "mothur": "mothur",
    "dada2": "DADA2",
    "sintax": "SINTAX",
    "kraken2": "Kraken 2",
    "qiime2": "QIIME 2",
    "raxtax": "raxtax",
}


@dataclass(frozen=True)
class PeerUsage:
    train_seconds: float
    train_mb: float
    start_seconds: float
    microseconds_per_read: float
    peak_mb: float


def folder_for(setting: Setting, reference: Reference) -> Path:
    digest = hashlib.sha256(reference.fasta.read_bytes() + reference.taxonomy.read_bytes()).hexdigest()
    return setting.cache / f"reference-{digest[:12]}"


def run_further_peer(peer: str, reference: Reference, reads: Table, folder: Path) -> PeerUsage:
    """Measures, and leaves its files, as the script does."""
    folder.mkdir(parents=True, exist_ok=True)
    program, trained = FURTHER_PEERS[peer](reference, folder), folder / f"{peer}.trained"
    if not trained.exists():
        training = program.train()
        trained.write_text(f"{training.cpu_seconds}\t{training.peak_mb}")
    start = program.classify(dict([next(iter(reads.items()))])).cpu_seconds
    whole = program.classify(reads)
    for cutoff, lineages in program.calls().items():
        write_lineages(folder / f"{peer}-{cutoff}.tsv", lineages)
    seconds, megabytes = map(float, trained.read_text().split())
    return PeerUsage(seconds, megabytes, start, 1e6 * (whole.cpu_seconds - start) / len(reads), whole.peak_mb)


def run_peer(setting: Setting, peer: str, reference: Reference, reads: Table, folder: Path) -> PeerUsage:
    """Trains in `folder`, unless it holds the peer's model already."""
    if peer in FURTHER_PEERS:
        return run_further_peer(peer, reference, reads, folder)
    queries = write_fasta(setting.scratch / "peer-queries.fasta", reads)
    script = setting.shared("tools/peers")
    done = subprocess.run(
        [sys.executable, script, reference.fasta, reference.taxonomy, queries, folder, peer],
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(
            f"{peer} failed in {folder}; are the packages of benchmarks/packages.txt installed?\n"
            f"{done.stderr}"
        )
    return PeerUsage(*map(float, done.stdout.splitlines()[-1].split("\t")[1:]))


def peer_calls(setting: Setting, peer: str, reference: Reference, reads: Table) -> dict[str, Table]:
    """The peer's lineages at each of its cutoffs, under titles such as "RDP 0.8"."""
    folder = folder_for(setting, reference)
    kept = folder / f"calls-{hashlib.sha256(repr(reads).encode()).hexdigest()[:12]}"
    if not any(kept.glob(f"{peer}-*.tsv")):
        run_peer(setting, peer, reference, reads, folder)
        kept.mkdir(exist_ok=True)
        for path in folder.glob(f"{peer}-*.tsv"):
            shutil.copy(path, kept)
    return {
        f"{TITLES[peer]} {path.stem.split('-')[1]}".removesuffix(" 0"): read_lineages(path)
        for path in sorted(kept.glob(f"{peer}-*.tsv"))
    }
