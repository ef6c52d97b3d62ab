#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Writes reads/: four made-up samples of 2 x 250 V4 reads, drawn from the gold reference with errors.

Each read's header names the genus that it was drawn from.
"""
import gzip
import random
import re
from pathlib import Path

from derive_gold import write_gzip

PAIRS = 1000
LENGTH = 250
V4 = re.compile("GTG[CT]CAGC[AC]GCCGCGGTAA([ACGT]{250,260})ATTAGA[AT]ACCC[CGT].GTAGTCC")  # 515F to 806R
COMPLEMENT = str.maketrans("ACGT", "TGCA")
COMMUNITIES = {
    "gut": {"Bacteroides": 30, "Faecalibacterium": 15, "Prevotella": 12, "Bifidobacterium": 10,
            "Roseburia": 8, "Alistipes": 6, "Akkermansia": 5, "Lactobacillus": 4, "Escherichia": 3,
            "Streptococcus": 2, "Methanobrevibacter": 2},
    "skin": {"Staphylococcus": 35, "Corynebacterium": 25, "Streptococcus": 12, "Micrococcus": 8,
             "Acinetobacter": 6, "Anaerococcus": 5, "Pseudomonas": 4, "Lactobacillus": 2},
}


def amplicons_by_genus(folder: Path) -> dict[str, list[str]]:
    with gzip.open(folder / "gold.tax.gz", "rt") as table, gzip.open(folder / "gold.fasta.gz", "rt") as fasta:
        records = zip(table.read().splitlines(), fasta.read().splitlines()[1::2])
    amplicons: dict[str, list[str]] = {}
    for row, bases in records:
        lineage = row.split("\t")[1].split(";")
        if len(lineage) == 7 and (match := V4.search(bases)):
            amplicons.setdefault(lineage[5], []).append(match[1])
    return amplicons


def fastq_record(header: str, template: str, rng: random.Random) -> str:
    """Quality falls along the read, and each base is wrong as often as its quality says."""
    qualities = [38 - 14 * position ** 3 // LENGTH ** 3 for position in range(LENGTH)]
    bases = (rng.choice("ACGT".replace(base, "")) if rng.random() < 10 ** (-quality / 10) else base
             for base, quality in zip(template, qualities))
    return f"@{header}\n{''.join(bases)}\n+\n{''.join(chr(33 + quality) for quality in qualities)}\n"


def main() -> None:
    folder = Path(__file__).parent
    amplicons = amplicons_by_genus(folder)
    rng = random.Random(1)
    for site, abundances in COMMUNITIES.items():
        strains = {genus: rng.choices(amplicons[genus], k=2) for genus in abundances}
        for sample in (f"{site}1", f"{site}2"):
            weights = [abundance * rng.lognormvariate(0, 0.5) for abundance in abundances.values()]
            forward, reverse = [], []
            for number, genus in enumerate(rng.choices(list(abundances), weights, k=PAIRS), 1):
                amplicon = rng.choice(strains[genus])
                header = f"{sample}.{number} simulated from {genus}"
                forward.append(fastq_record(header, amplicon, rng))
                reverse.append(fastq_record(header, amplicon[::-1].translate(COMPLEMENT), rng))
            write_gzip(folder / f"reads/{sample}_R1.fastq.gz", "".join(forward))
            write_gzip(folder / f"reads/{sample}_R2.fastq.gz", "".join(reverse))


if __name__ == "__main__":
    main()
