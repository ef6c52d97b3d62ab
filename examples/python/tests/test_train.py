# SPDX-License-Identifier: MIT
"""Models are the tool's, from files and from memory."""
import pandas as pd
import pytest

import linnet

V4 = ("GTGYCAGCMGCCGCGGTAA", "GGACTACNVGGGTWTCTAAT")


@pytest.fixture(scope="module")
def gold(demo, records):
    lineages = pd.read_csv(demo / "gold.tax.gz", sep="\t", header=None, dtype=str).set_index(0)[1]
    return records(demo / "gold.fasta.gz"), lineages


def test_the_model_is_the_tools_to_the_byte(demo, tool, tmp_path):
    (tmp_path / "weights.tsv").write_text("Bacteroides\t5\nLactobacillus\t0.25\nNowhere\t1\n")
    reference, taxonomy = demo / "gold.fasta.gz", demo / "gold.tax.gz"
    options = ["--rank", "genus", "--primers", *V4, "--weights", tmp_path / "weights.tsv", "--compact"]
    tool("train", reference, "--taxonomy", taxonomy, *options, "-o", tmp_path / "tool")

    weights = {"Bacteroides": 5, "Lactobacillus": 0.25, "Nowhere": 1}
    trained = linnet.Classifier.train(reference, taxonomy, rank="genus", primers=V4, weights=weights)
    trained.save(tmp_path / "ours", compact=True)
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "tool").read_bytes()
    assert any("Nowhere" in note for note in trained.notes)


def test_records_in_memory(gold, asv_file, assert_as_tool):
    records, lineages = gold
    in_order = [lineages[record.id] for record in records]
    described = [record[:] for record in records]
    for record, lineage in zip(described, in_order):
        record.description = f"{record.id} {lineage}"
    for reference, taxonomy in [
        (records, lineages),
        ({record.id: str(record.seq) for record in records}, dict(lineages)),
        ([str(record.seq) for record in records], in_order),
        (described, None),
    ]:
        trained = linnet.Classifier.train(reference, taxonomy, method="wang")
        assert_as_tool(trained.classify(asv_file).to_pandas(), asv_file, "--method", "wang")


def test_classifyreads(demo, asv_file, assert_as_tool):
    reference, taxonomy = demo / "gold.fasta.gz", demo / "gold.tax.gz"
    trained = linnet.Classifier.train(reference, taxonomy, method="classifyreads")
    calls = trained.with_method("classifyreads", margin=30, species_gain=2).classify(asv_file, cutoff=0.5)
    options = ["--method", "classifyreads", "--margin", 30, "--species-gain", 2, "--confidence", 0.5]
    source = ["--reference", reference, "--taxonomy", taxonomy]
    assert_as_tool(calls.to_pandas(), asv_file, *options, source=source)


@pytest.mark.parametrize(
    "reference, taxonomy, words",
    [
        ({"a": "ACGT", "b": "ACGT"}, {"a": "A;B"}, '"b" has no lineage'),
        ({"a": "ACGT\n>b\nACGT"}, {"a": "A;B"}, "no base"),
        ({"a": "ACGT"}, {"a": "A;B\nb\tC;D"}, "line break"),
        (["ACGT", "ACGT"], ["A;B"], "for each sequence"),
    ],
)
def test_bad_references(reference, taxonomy, words):
    with pytest.raises(ValueError, match=words):
        linnet.Classifier.train(reference, taxonomy)


def test_what_is_no_model(demo):
    with pytest.raises(linnet.LinnetError, match="not a linnet model"):
        linnet.Classifier.open(demo / "gold.tax.gz")
