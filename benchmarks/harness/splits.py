# SPDX-License-Identifier: MIT
"""A reference with queries of known lineage: the fixed benchmark sets, and seeded further ones."""
import random
from dataclasses import dataclass
from pathlib import Path

from .sequences import Table, amplicon, read_fasta, read_lineages, with_errors, write_fasta, write_lineages
from .setting import Setting
from .tool import Reference

SOURCES = {
    "trainset19": ("rdp/trainset19.fasta.gz", "rdp/trainset19.tax"),
    "greengenes": ("greengenes/gg_13_8_99_v4_species.fasta.gz", "greengenes/gg_13_8_99_v4_species.tax.gz"),
    "dairydb": ("species/dairydb_1.2.4.fasta.gz", "species/dairydb_1.2.4.tax.gz"),
    "beexact": ("species/beexact_2023.01.30.fasta.gz", "species/beexact_2023.01.30.tax.gz"),
    "gtdb-archaea": ("species/gtdb_archaea.fasta.gz", "species/gtdb_archaea.tax.gz"),
}


@dataclass(frozen=True)
class Split:
    folder: Path  # holds ref.tax and query.tax, as the score script wants
    reference: Reference
    queries: Table


def fixed_split(setting: Setting, name: str) -> Split:
    folder = setting.data(f"bench/{name}")
    model_name = "rdp" if name.startswith("rdp-") else name  # those sets share a reference
    reference = Reference(model_name, folder / "ref.fasta.gz", folder / "ref.tax")
    return Split(folder, reference, read_fasta(folder / "query.fasta.gz"))


def seeded_split(setting: Setting, source: str, region: str = "", error_rate: float = 0) -> Split:
    """Holds out a fifth of a source's records, 1,000 at most; the same ones for every region.

    The source "rdp-later" is instead the fixed rdp-full set, whose queries joined the database later.
    """
    rng = random.Random(source)
    folder = setting.scratch / f"{source}-{region}-{error_rate}"
    folder.mkdir(exist_ok=True)
    if source == "rdp-later":
        fixed = fixed_split(setting, "rdp-full")
        reference, held_out, lineages = (
            fixed.reference,
            fixed.queries,
            read_lineages(fixed.folder / "query.tax"),
        )
        write_lineages(folder / "ref.tax", read_lineages(reference.taxonomy))
    else:
        fasta, taxonomy = map(setting.data, SOURCES[source])
        records, lineages = read_fasta(fasta), read_lineages(taxonomy)
        held_out = {id: records.pop(id) for id in rng.sample(sorted(records), min(1000, len(records) // 5))}
        reference = Reference(
            f"most-of-{source}",
            write_fasta(folder / "ref.fasta", records),
            write_lineages(folder / "ref.tax", {id: lineages[id] for id in records}),
        )
    cut = {id: amplicon(bases, region) if region else bases for id, bases in held_out.items()}
    queries = {id: with_errors(bases, error_rate, rng) for id, bases in cut.items() if bases}
    write_lineages(folder / "query.tax", {id: lineages[id] for id in queries})
    return Split(folder, reference, queries)
