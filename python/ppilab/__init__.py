"""Predict protein interactions and protein complexes from a network.

    import ppilab

    links = ppilab.predict_links(edges, top=100)

The functions run the `ppilab` program, and results are `pyarrow.Table`s. To write
a method of your own, see `ppilab.sdk`.
"""

from ppilab.api import (
    embed,
    enrich,
    evaluate_complexes,
    evaluate_links,
    members,
    plugins,
    predict_complexes,
    predict_links,
)
from ppilab.errors import Error, InputError
from ppilab.methods import Preset, preset
from ppilab.models import Model, fit_complexes, fit_links, load
from ppilab.results import Report, provenance, records, report
from ppilab.splits import Split, split_complexes, split_links
from ppilab.study import bench

__version__ = "0.2.0"

__all__ = [
    "Error",
    "InputError",
    "Model",
    "Preset",
    "Report",
    "Split",
    "bench",
    "embed",
    "enrich",
    "evaluate_complexes",
    "evaluate_links",
    "fit_complexes",
    "fit_links",
    "load",
    "members",
    "plugins",
    "predict_complexes",
    "predict_links",
    "preset",
    "provenance",
    "records",
    "report",
    "split_complexes",
    "split_links",
]
