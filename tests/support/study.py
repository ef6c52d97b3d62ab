# SPDX-License-Identifier: MIT
"""A made-up study, profiled by the tool, for the checks of other programs and of the report."""
import csv
import random
import subprocess
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory

ODD_SAMPLES = ["</script><img src=x onerror=alert(1)>", "=1+1", 'Zürich, 5" deep', "007"]
ODD_GENUS = "<b>Odd</b>&Co"
GENERA = 40
SOURCE = "--reference ref.fasta --taxonomy ref.tax --method wang".split()
INPUTS = "asvs.fasta --counts counts.tsv --metadata facts.tsv"


def write_table(path, rows):
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(rows)


def write_fastq(path, sequences):
    path.write_text("".join(f"@r{n}\n{dna}\n+\n{'I' * len(dna)}\n" for n, dna in enumerate(sequences)))


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def lineage(number):
    genus = ODD_GENUS if number == 0 else f"Genus{number}"
    family = "" if number == 7 else f"Family{number // 2}"
    phylum = number // 10
    return f"k__Bacteria;p__Phylum{phylum};c__Class{phylum};o__Order{number // 2};f__{family};g__{genus}"


class Study:
    """Of several samples, the first have odd names and the last has no reads."""

    def __init__(self, tool, size, names=ODD_SAMPLES):
        self.tool = tool
        self.scratch = TemporaryDirectory()
        unittest.addModuleCleanup(self.scratch.cleanup)
        self.folder = Path(self.scratch.name)
        self.out = self.folder / "out"
        self.samples = [*names, *(f"s{number}" for number in range(size))][:size]
        rng = random.Random(size)
        genes = ["".join(rng.choices("ACGT", k=250)) for _ in range(GENERA)]
        (self.folder / "ref.fasta").write_text("".join(f">r{n}\n{gene}\n" for n, gene in enumerate(genes)))
        (self.folder / "ref.tax").write_text("".join(f"r{n}\t{lineage(n)}\n" for n in range(GENERA)))

        # Beside the genes: one that stops at a family, and one that gets no name.
        features = [*genes, genes[2][:125] + genes[3][125:], "N" * 250]
        self.features = features
        (self.folder / "asvs.fasta").write_text("".join(f">a{n}\n{dna}\n" for n, dna in enumerate(features)))
        sites = [[rng.lognormvariate(2, 1.5) for _ in features] for _ in range(3)]
        self.counts = [[int(mean * rng.expovariate(0.2)) for mean in sites[s % 3]] for s in range(size)]
        if size > 1:
            self.counts[-1] = [0] * len(features)
        rows = [[f"a{n}", *row] for n, row in enumerate(zip(*self.counts))]
        write_table(self.folder / "counts.tsv", [["id", *self.samples], *rows])
        facts = [[name, ["gut", "skin", "<i>soil"][s % 3], s - 2.5] for s, name in enumerate(self.samples)]
        write_table(self.folder / "facts.tsv", [["sample-id", "site", "day"], *facts])
        self.profile()
        self.totals = [sum(column) for column in self.counts]

    def profile(self, *options, source=SOURCE, inputs=INPUTS):
        run(self.tool, "profile", *source, *inputs.split(), *options, "-o", "out", cwd=self.folder)
