# SPDX-License-Identifier: MIT
"""Tests the installed plugin against the tool. .ci/bindings sets the paths that it needs."""
import gzip
import io
import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from qiime2 import Artifact
from qiime2.plugin import ValidationError
from qiime2.plugins import linnet

DEMO = Path(os.environ["LINNET_DEMO"])
MISEQ = Path(os.environ["LINNET_DATA"]) / "asv/miseq_sop_dada2"
V4 = ["GTGYCAGCMGCCGCGGTAA", "GGACTACNVGGGTWTCTAAT"]


def tool(*arguments):
    return subprocess.check_output([os.environ["LINNET_TOOL"], *arguments], text=True)


def assert_as_tool(classification, *arguments):
    text = tool("classify", MISEQ / "rep-seqs.fasta.gz", *arguments)
    wanted = pd.read_csv(io.StringIO(text), sep="\t", index_col=0, float_precision="round_trip")
    classification.validate("max")
    table = classification.view(pd.DataFrame).astype({"Confidence": float})
    pd.testing.assert_frame_equal(table, wanted[["Taxon", "Confidence"]], check_exact=True)
    assert table["Taxon"].nunique() > 10


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The artifacts that the manual starts from."""
    folder = tmp_path_factory.mktemp("artifacts")
    for name, kind, layout, source in [
        ("ref-seqs", "Sequence", None, DEMO / "gold.fasta.gz"),
        ("ref-taxonomy", "Taxonomy", "HeaderlessTSVTaxonomyFormat", DEMO / "gold.tax.gz"),
        ("rep-seqs", "Sequence", None, MISEQ / "rep-seqs.fasta.gz"),
    ]:
        (folder / name).write_bytes(gzip.decompress(source.read_bytes()))
        Artifact.import_data(f"FeatureData[{kind}]", str(folder / name), layout).save(str(folder / name))
    counts = pd.read_csv(MISEQ / "feature-table.tsv", sep="\t", index_col=0)
    Artifact.import_data("FeatureTable[Frequency]", counts.T).save(str(folder / "table"))
    return folder


def test_miseq_asvs_get_the_tools_calls(folder):
    reads = Artifact.load(folder / "rep-seqs.qza")
    reference = [Artifact.load(folder / name) for name in ("ref-seqs.qza", "ref-taxonomy.qza")]
    [classifier] = linnet.methods.fit_classifier(*reference, rank="genus", primers=V4)
    source = ["--reference", folder / "ref-seqs.qza", "--taxonomy", folder / "ref-taxonomy.qza"]
    source += ["--rank", "genus", "--primers", *V4]
    assert_as_tool(*linnet.methods.classify(reads, classifier), *source)
    [alone] = linnet.methods.classify(reads, classifier, prior="reference")
    assert_as_tool(alone, *source, "--prior=reference")
    [wang] = linnet.methods.classify(reads, classifier, method="wang", confidence=0.5)
    assert_as_tool(wang, *source, "--method=wang", "--confidence=0.5")


def test_the_manuals_commands(folder):
    subprocess.run(["bash", "-eux", os.environ["LINNET_MANUAL"]], cwd=folder, check=True)
    classification = Artifact.load(folder / "taxonomy.qza")
    assert_as_tool(classification, "--model", folder / "exported/model.linnet")
    assert (folder / "barplot.qzv").exists()


def test_a_model_is_checked_on_import(tmp_path):
    path = tmp_path / "model"
    tool("train", DEMO / "gold.fasta.gz", "--taxonomy", DEMO / "gold.tax.gz", "--method=wang", "-o", path)
    Artifact.import_data("LinnetClassifier", str(path)).validate("max")
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ValidationError, match="cut short"):
        Artifact.import_data("LinnetClassifier", str(path))
