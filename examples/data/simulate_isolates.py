#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Writes isolates/: a made-up alignment of labelled isolates from three sources, and queries to assign.

Each query's header names the source that it was drawn from. The last is from none of the three.
"""
import random
from pathlib import Path

from derive_gold import write_gzip

COLUMNS = 600
LABELLED = 12
QUERIES = {"poultry": 24, "cattle": 11, "water": 4}


def mutated(bases: str, changes: int, rng: random.Random) -> str:
    letters = list(bases)
    for column in rng.sample(range(COLUMNS), changes):
        letters[column] = rng.choice("ACGT".replace(letters[column], ""))
    return "".join(letters)


def main() -> None:
    rng = random.Random(1)
    ancestor = "".join(rng.choices("ACGT", k=COLUMNS))
    founders = {source: mutated(ancestor, 12, rng) for source in QUERIES}
    known = {f"{source}{number + 1}": source for source in QUERIES for number in range(LABELLED)}
    unknown = [source for source, count in QUERIES.items() for _ in range(count)]
    rng.shuffle(unknown)

    def isolate(source: str) -> str:
        """One in four is of mixed ancestry: part of it comes from another founder."""
        cut = rng.randrange(COLUMNS // 2) if rng.random() < 0.25 else 0
        return mutated(founders[rng.choice(list(QUERIES))][:cut] + founders[source][cut:], 2, rng)

    folder = Path(__file__).parent / "isolates"
    folder.mkdir(exist_ok=True)
    write_gzip(folder / "reference.fasta.gz", "".join(f">{id}\n{isolate(known[id])}\n" for id in known))
    (folder / "labels.tsv").write_text("id\tclass\n" + "".join(f"{id}\t{known[id]}\n" for id in known))
    queries = [f">case{number} {source}\n{isolate(source)}\n" for number, source in enumerate(unknown, 1)]
    queries.append(f">case{len(queries) + 1} elsewhere\n{mutated(ancestor, 90, rng)}\n")
    write_gzip(folder / "queries.fasta.gz", "".join(queries))


if __name__ == "__main__":
    main()
