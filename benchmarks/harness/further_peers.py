# SPDX-License-Identifier: MIT
"""The peers that the `peers` script lacks: QIIME 2's naive Bayes classifier, and raxtax."""

import os
import shutil
import subprocess
import zipfile
from abc import ABC, abstractmethod
from pathlib import Path

from .sequences import Table, read_fasta, read_lineages, write_fasta, write_lineages
from .tool import Reference, Usage, measured

ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class FurtherPeer(ABC):
    """It sees numbered taxa, which spares it homonyms and odd characters."""

    def __init__(self, reference: Reference, folder: Path) -> None:
        self.reference, self.folder = reference, folder
        self.labels: dict[str, list[str]] = {}  # by record
        label_of: Table = {}
        for id, lineage in read_lineages(reference.taxonomy).items():
            names = [name.strip() for name in lineage.split(";") if name.strip()[1:] not in ("", "__")]
            clades = [";".join(names[: depth + 1]) for depth in range(len(names))]
            self.labels[id] = [label_of.setdefault(clade, f"n{len(label_of)}") for clade in clades]
        self.lineages = {label: clade for clade, label in label_of.items()}

    @abstractmethod
    def train(self) -> Usage:
        """Leaves a model in the folder."""

    @abstractmethod
    def classify(self, reads: Table) -> Usage:
        """With that model."""

    @abstractmethod
    def calls(self) -> dict[float, Table]:
        """Those of the last reads, by cutoff."""


class Qiime2(FurtherPeer):
    """With its default settings. Making the artifacts is not timed."""

    def imported(self, kind: str, path: Path, *options: str) -> Path:
        artifact = path.with_suffix(".qza")
        command = ["qiime", "tools", "import", "--type", f"FeatureData[{kind}]", *options]
        subprocess.run(
            [*command, "--input-path", path, "--output-path", artifact], check=True, capture_output=True
        )
        return artifact

    def action(self, name: str, **files: Path) -> Usage:
        options = (part for key, path in files.items() for part in ("--" + key.replace("_", "-"), str(path)))
        return measured(["qiime", "feature-classifier", name, *options], ONE_THREAD)

    def train(self) -> Usage:
        records = write_fasta(self.folder / "q2-records.fasta", read_fasta(self.reference.fasta))
        table = write_lineages(
            self.folder / "q2-taxa.tsv", {id: ";".join(path) for id, path in self.labels.items()}
        )
        return self.action(
            "fit-classifier-naive-bayes",
            i_reference_reads=self.imported("Sequence", records),
            i_reference_taxonomy=self.imported(
                "Taxonomy", table, "--input-format", "HeaderlessTSVTaxonomyFormat"
            ),
            o_classifier=self.folder / "q2-model.qza",
        )

    def classify(self, reads: Table) -> Usage:
        return self.action(
            "classify-sklearn",
            i_reads=self.imported("Sequence", write_fasta(self.folder / "q2-reads.fasta", reads)),
            i_classifier=self.folder / "q2-model.qza",
            o_classification=self.folder / "q2-calls.qza",
        )

    def calls(self) -> dict[float, Table]:
        with zipfile.ZipFile(self.folder / "q2-calls.qza") as artifact:
            name = next(name for name in artifact.namelist() if name.endswith("/data/taxonomy.tsv"))
            rows = [line.split("\t") for line in artifact.read(name).decode().splitlines()[1:]]
        return {0.7: {row[0]: self.lineages.get(row[1].split(";")[-1], "") for row in rows}}


class Raxtax(FurtherPeer):
    def run(self, output: str, *options: str | Path) -> Usage:
        shutil.rmtree(self.folder / output, ignore_errors=True)
        return measured(["raxtax", "--quiet", "--threads", "1", "--prefix", self.folder / output, *options])

    def train(self) -> Usage:
        records = read_fasta(self.reference.fasta)
        tagged = {f"{id};tax={','.join(self.labels[id])};": bases for id, bases in records.items()}
        return self.run("raxtax-model", "--only-db", "-d", write_fasta(self.folder / "raxtax.fasta", tagged))

    def classify(self, reads: Table) -> Usage:
        self.ids = list(reads)
        queries = write_fasta(self.folder / "raxtax-reads.fasta", reads)
        return self.run("raxtax-calls", "-d", self.folder / "raxtax-model/raxtax.bin", "-i", queries)

    def calls(self) -> dict[float, Table]:
        best: dict[str, list[str]] = {}
        for line in (self.folder / "raxtax-calls/raxtax.out").read_text().splitlines():
            id, *cells = line.split("\t")
            best.setdefault(id, cells)
        return {cutoff: {id: self.cut(best[id], cutoff) for id in self.ids} for cutoff in (0.5, 0.8)}

    def cut(self, cells: list[str], cutoff: float) -> str:
        names = zip(cells[0].split(","), cells[1].split(","))
        sure = [label for label, confidence in names if float(confidence) >= cutoff]
        return self.lineages[sure[-1]] if sure else ""


FURTHER_PEERS: dict[str, type[FurtherPeer]] = {"qiime2": Qiime2, "raxtax": Raxtax}
