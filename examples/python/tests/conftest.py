# SPDX-License-Identifier: MIT
"""The tests compare the installed package with the tool: build/linnet, or $LINNET_TOOL."""
import gzip
import io
import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from Bio import SeqIO

import linnet

CHECKOUT = Path(__file__).resolve().parents[3]


def needed(variable, usual):
    path = Path(os.environ.get(variable, usual))
    if not path.exists():
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"{path} is missing; set {variable}")
    return path


@pytest.fixture(scope="session")
def demo():
    return needed("LINNET_DEMO", CHECKOUT / "examples/data")


@pytest.fixture(scope="session")
def data():
    return needed("LINNET_DATA", CHECKOUT.parent / "shared/data")


@pytest.fixture(scope="session")
def tool():
    """Runs the tool, and gives its output."""
    path = needed("LINNET_TOOL", CHECKOUT / "build/linnet")
    return lambda *arguments: subprocess.check_output([path, *map(str, arguments)], text=True)


@pytest.fixture(scope="session")
def model(tool, demo, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "gold.linnet"
    tool("train", demo / "gold.fasta.gz", "--taxonomy", demo / "gold.tax.gz", "-o", path)
    return path


@pytest.fixture(scope="session")
def classifier(model):
    return linnet.Classifier.open(model)


@pytest.fixture(scope="session")
def asv_file(data):
    return data / "asv/miseq_sop_dada2/rep-seqs.fasta.gz"


@pytest.fixture(scope="session")
def records():
    def read(path):
        with gzip.open(path, "rt") as text:
            return list(SeqIO.parse(text, "fasta"))

    return read


@pytest.fixture(scope="session")
def asvs(asv_file, records):
    return {record.id: str(record.seq) for record in records(asv_file)}


@pytest.fixture(scope="session")
def assert_same_cells():
    """Checks a table against the tool's text, which has scores and identities to four decimals."""

    def check(table, text):
        wanted = pd.read_csv(io.StringIO(text), sep="\t")
        assert list(table.columns) == list(wanted.columns)
        assert len(table) == len(wanted) > 0
        for name, column in wanted.items():
            assert list(table[name].isna()) == list(column.isna()), name
            cells = list(column.dropna())
            if name.startswith("Score") or name.lower().endswith("identity"):
                cells = pytest.approx(cells, abs=5.1e-5)
            assert list(table[name].dropna()) == cells, name

    return check


@pytest.fixture(scope="session")
def assert_as_tool(tool, model, assert_same_cells):
    def check(table, *arguments, source=("--model", model)):
        assert_same_cells(table, tool("classify", *source, *arguments))

    return check
