# SPDX-License-Identifier: MIT
"""The plugin's two actions. QIIME 2 chooses the views of their inputs by these annotations."""
import linnet
import pandas as pd
from q2_types.feature_data import DNAFASTAFormat

from .model import LinnetModelFormat


def fit_classifier(
    reference_reads: DNAFASTAFormat,
    reference_taxonomy: pd.Series,
    method: linnet.Method = "calibrated",
    rank: str | None = None,
    primers: list[str] | None = None,
    threads: int = 1,
) -> LinnetModelFormat:
    classifier = linnet.Classifier.train(
        str(reference_reads),
        reference_taxonomy,
        method=method,
        rank=rank or "",
        primers=primers or (),
        threads=threads,
    )
    print(classifier, *classifier.notes, sep="\n")
    saved = LinnetModelFormat()
    classifier.save(str(saved), compact=True)
    return saved


def classify(
    reads: DNAFASTAFormat,
    classifier: LinnetModelFormat,
    method: linnet.Method = "calibrated",
    confidence: float | None = None,
    prior: str = "run",
    threads: int = 1,
) -> pd.DataFrame:
    opened = linnet.Classifier.open(str(classifier), method=method, threads=threads)
    calls = opened.classify(str(reads), cutoff=confidence, prior=prior, threads=threads)
    print(calls)
    return calls.to_pandas().set_index("Feature ID")[["Taxon", "Confidence"]]
