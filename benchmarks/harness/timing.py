# SPDX-License-Identifier: MIT
"""The cost of a read to linnet and to the peers: CPU time on one thread, start-up left out."""
import random
from functools import cache, cached_property
from pathlib import Path

from .peers import PeerUsage, folder_for, run_peer
from .sequences import numbered, read_fastq, write_fasta
from .setting import Setting
from .tool import Reference, Tool, Usage, trainset19

# No peer remembers a read, so a sample gives a slow one's cost per read.
MOST_READS = {"mothur": 2000, "sintax": 2000, "dada2": 500}


class Timer:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.report = setting.report
        self.tool = Tool(setting)
        self.reference = trainset19(setting)
        self.peer = cache(self._time_peer)
        self.file_of = cache(self._write_reads)

    @cached_property
    def miseq_files(self) -> list[Path]:
        return sorted(self.setting.data("reads/miseq_sop").glob("*_R1_*.fastq.gz"))

    @cached_property
    def reads(self) -> dict[str, list[str]]:
        sequenced = read_fastq(self.miseq_files)
        long = read_fastq([self.setting.data("reads/pacbio/SRR8557463.fastq.gz")])
        return {
            "one": sequenced[:1],
            "distinct": list(dict.fromkeys(sequenced)),
            "sequenced": sequenced,
            "full-length": list(dict.fromkeys(long)),
        }

    def _write_reads(self, workload: str) -> Path:
        return write_fasta(self.setting.scratch / f"{workload}.fasta", numbered(self.reads[workload]))

    def _time_peer(self, peer: str, workload: str) -> PeerUsage:
        reads = self.reads[workload]
        fast = peer == "kraken2"
        most = len(reads) if fast else min(MOST_READS.get(peer, len(reads)), self.setting.options.peer_reads)
        if most < len(reads):
            reads = random.Random(1).sample(reads, most)
        folder = folder_for(self.setting, self.reference)
        runs = (
            run_peer(self.setting, peer, self.reference, numbered(reads), folder)
            for _ in range(self.setting.options.repeats)
        )
        return min(runs, key=lambda used: used.microseconds_per_read)

    def classify(self, method: str, reads: Path, isa: str = "", reference: Reference | None = None) -> Usage:
        """The fastest of the repeats, on one thread."""
        command = [*self.tool.classify_command(reference or self.reference, method), "--threads", "1"]
        runs = (self.tool.run(*command, reads, isa=isa) for _ in range(self.setting.options.repeats))
        return min(runs, key=lambda used: used.wall_seconds)

    def microseconds(
        self, method: str, reads: Path, count: int, isa: str = "", reference: Reference | None = None
    ) -> float:
        whole, start = (
            self.classify(method, file, isa=isa, reference=reference).cpu_seconds
            for file in (reads, self.file_of("one"))
        )
        return 1e6 * (whole - start) / count

    def per_read(
        self, method: str, workload: str, isa: str = "", reference: Reference | None = None
    ) -> float:
        return self.microseconds(method, self.file_of(workload), len(self.reads[workload]), isa, reference)
