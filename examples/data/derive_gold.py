#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Writes gold.fasta.gz and gold.tax.gz from the copy in Debian's microbiomeutil-data.

A source header holds an organism's name and a six-rank lineage. Where the two agree on the genus, the
name gives the species. Where they do not, the lineage may be far off (it puts Synechococcus among the
Firmicutes): it is kept down to the family if the sequence resembles an undisputed member of that family,
and otherwise down to the domain.
"""
import gzip
import re
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path("/usr/share/microbiomeutil-data/RESOURCES/rRNA16S.gold.fasta")
RESEMBLANCE = 0.6  # share of 8-mers in common; about 90% identity


@dataclass
class Record:
    id: str
    organism: list[str]
    lineage: list[str]
    bases: str

    def undisputed(self) -> bool:
        return self.organism[0] == self.lineage[5]

    def words(self) -> set[str]:
        return {self.bases[start:start + 8] for start in range(len(self.bases) - 7)}


def parse(text: str) -> Record:
    header, _, bases = text.partition("\n")
    id, description = header.split(maxsplit=1)  # a tab follows a genome's id, a space a type strain's
    lineage = header.split("\t")[-1].split("; ")
    lineage[5] = re.sub(r"^Bacillus \w$", "Bacillus", lineage[5])
    organism = description.removeprefix("Candidatus ").split()
    return Record(id, organism, lineage, "".join(bases.split()).upper())


def trusted_lineage(record: Record, records: list[Record]) -> list[str]:
    if record.undisputed():
        genus, epithet = record.organism[:2]
        named = re.fullmatch("[a-z]+", epithet) and epithet not in ("sp", "bacterium", "endosymbiont")
        return record.lineage + ([f"{genus} {epithet}"] if named else [])
    words = record.words()
    family = (other for other in records if other.undisputed() and other.lineage[:5] == record.lineage[:5])
    resembles = any(len(words & other.words()) >= RESEMBLANCE * len(words) for other in family)
    return record.lineage[:5 if resembles else 1]


def write_gzip(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    records = [parse(text) for text in ("\n" + SOURCE.read_text()).split("\n>")[1:]]
    records.sort(key=lambda record: (record.lineage, record.bases))  # neighbours compress well
    folder = Path(__file__).parent
    write_gzip(folder / "gold.fasta.gz", "".join(f">{record.id}\n{record.bases}\n" for record in records))
    rows = (f"{record.id}\t{';'.join(trusted_lineage(record, records))}\n" for record in records)
    write_gzip(folder / "gold.tax.gz", "".join(rows))


if __name__ == "__main__":
    main()
