# SPDX-License-Identifier: MIT
"""Tells QIIME 2 of the actions and the type."""
import importlib.metadata
import typing

import linnet
from q2_types.feature_data import FeatureData, Sequence, Taxonomy
from qiime2.plugin import Choices, Float, Int, List, Plugin, Range, Str

from . import actions
from .model import LinnetClassifier, LinnetModelDirFmt, LinnetModelFormat

plugin = Plugin(
    name="linnet",
    version=importlib.metadata.version("q2-linnet"),
    website="docs/qiime2.md in linnet's repository",
    package="q2_linnet",
    short_description="Fast taxonomic classification, with calibrated confidences.",
    description="Says which organism each sequence came from, and how probable each name is.",
)
plugin.register_formats(LinnetModelFormat, LinnetModelDirFmt)
plugin.register_semantic_types(LinnetClassifier)
plugin.register_semantic_type_to_format(LinnetClassifier, LinnetModelDirFmt)

METHOD = Str % Choices(*typing.get_args(linnet.Method))
THREADS = Int % Range(0, None)
THREADS_HELP = "Threads to use; 0 is every core allowed."

plugin.methods.register_function(
    function=actions.fit_classifier,
    name="Train a classifier",
    description="Makes a model from reference sequences and their lineages. Later releases open it too.",
    inputs={"reference_reads": FeatureData[Sequence], "reference_taxonomy": FeatureData[Taxonomy]},
    parameters={"method": METHOD, "rank": Str, "primers": List[Str], "threads": THREADS},
    outputs=[("classifier", LinnetClassifier)],
    input_descriptions={"reference_reads": "The reference.", "reference_taxonomy": "Its lineages."},
    parameter_descriptions={
        "method": "The method to prepare for. The default's model serves wang and bernoulli too.",
        "rank": "The deepest rank to name; by default species, or the deepest.",
        "primers": "The forward and the reverse primer. The reference is cut to the region between them.",
        "threads": THREADS_HELP,
    },
    output_descriptions={"classifier": "The model."},
)

plugin.methods.register_function(
    function=actions.classify,
    name="Classify sequences",
    description="Names each sequence, on either strand, as far down as the confidence allows.",
    inputs={"reads": FeatureData[Sequence], "classifier": LinnetClassifier},
    parameters={
        "method": METHOD,
        "confidence": Float % Range(0, 1, inclusive_end=True),
        "prior": Str % Choices("run", "reference"),
        "threads": THREADS,
    },
    outputs=[("classification", FeatureData[Taxonomy])],
    input_descriptions={"reads": "The sequences of a run.", "classifier": "From fit-classifier."},
    parameter_descriptions={
        "method": "How to decide.",
        "confidence": "The least confidence of a name; by default the method's own.",
        "prior": "run learns how much of these sequences is unknown; reference judges each alone.",
        "threads": THREADS_HELP,
    },
    output_descriptions={"classification": "The lineage and confidence of each sequence."},
)
