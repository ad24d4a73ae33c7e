"""The package's functions, one for each command.

Data is a path; a pandas, polars or pyarrow table; or Python's own collections. A
method is a name, a `preset`, or a function or object of your own.

Any flag of the command is a keyword, with `_` for `-`: `seed`, `threads`, `quiet`, `go`,
`ontology`, `vectors`, `min_score` and so on. `set` takes a dict such as
`{"rf.max_depth": 8}`. Any other keyword sets a parameter of the chosen method.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import pyarrow as pa

from ppilab.command import call

Data: TypeAlias = Any
Method: TypeAlias = Any


def predict_links(
    network: Data = None,
    predictor: Method = None,
    *,
    top: int | None = None,
    pairs: Data = None,
    protein: str | Sequence[str] | None = None,
    **options: Any,
) -> pa.Table:
    """Predict the interactions that a network lacks, best first.

    Args:
        network: A path, a table, a list of pairs or a graph, or a list or dict of several.
        predictor: A link predictor or a kernel; `stack` by default.
        top: How many of the best new pairs to give; 1,000 by default.
        pairs: Score these pairs instead, in their order.
        protein: Give only pairs with this protein, or with one of these.
        **options: Flags of `ppilab links`, and parameters of the predictor.

    Returns:
        The columns `protein_a`, `protein_b` and `score`, then any `probability` and evidence.
    """
    named = {"predictor": predictor, "top": top, "pairs": pairs, "protein": protein}
    return call("links", {"network": network, **named, **options})


def predict_complexes(
    network: Data = None, predictor: Method = None, *, known: Data = None, **options: Any
) -> pa.Table:
    """Predict the protein complexes in a network, best first.

    Args:
        network: A path, a table, a list of pairs or a graph, or a list or dict of several.
        predictor: A complex predictor; `cocomplex` by default.
        known: Complexes to learn from: a path, a table, lists of names, or a dict of those.
        **options: Flags of `ppilab complexes`, and parameters of the predictor.

    Returns:
        The columns `complex`, `score`, `size` and `members`.
    """
    named = {"predictor": predictor, "known": known}
    return call("complexes", {"network": network, **named, **options})


def members(network: Data = None, *, known: Data = None, each: int | None = None, **options: Any) -> pa.Table:
    """Find the likeliest further members of known complexes.

    Args:
        network: A path, a table, a list of pairs or a graph, or a list or dict of several.
        known: The complexes: a path, a table, lists of names, or a dict of those.
        each: How many candidates to give for each; 5 by default.
        **options: Flags of `ppilab members`, such as `complex` or `protein`.

    Returns:
        The columns `complex`, `protein`, `score` and `probability`, and evidence.
    """
    return call("members", {"network": network, "known": known, "each": each, **options})


def embed(network: Data = None, embedder: Method = None, **options: Any) -> pa.Table:
    """Describe each protein by a vector.

    Args:
        network: A path, a table, a list of pairs or a graph, or a list or dict of several.
        embedder: An embedder; `node2vec` by default.
        **options: Flags of `ppilab embed`, and parameters of the embedder.

    Returns:
        The columns `protein` and `vector`.
    """
    return call("embed", {"network": network, "embedder": embedder, **options})


def enrich(
    complexes: Data,
    *,
    go: Data = None,
    ontology: Data = None,
    network: Data = None,
    background: Data = None,
    known: Data = None,
    **options: Any,
) -> pa.Table:
    """Find the GO terms that each complex's members share more often than by chance.

    Args:
        complexes: A result of `predict_complexes`, a path, or lists of names.
        go: Annotations: a path, a table, or a dict of each protein's terms.
        ontology: The path of the Gene Ontology.
        network: The network whose proteins are the background.
        background: Other proteins as the background, or "annotated".
        known: Known complexes, among which to find each one's best match.
        **options: Flags of `ppilab enrich`.

    Returns:
        A row for each complex and term, with `p` and `p_corrected`.
    """
    inputs = {"go": go, "ontology": ontology, "network": network, "known": known}
    return call("enrich", {"complexes": complexes, "background": background, **inputs, **options})


def evaluate_links(
    network: Data = None,
    predictor: Method | Sequence[Method] = None,
    *,
    split: str | None = None,
    test: Data = None,
    repeats: int | None = None,
    **options: Any,
) -> pa.Table:
    """Hide interactions, and see how highly each predictor ranks them.

    Args:
        network: A path, a table, a list of pairs or a graph, or a list or dict of several.
        predictor: One or a list. The baseline `degree` is always included.
        split: Such as "random:0.1", "folds:5", "sparse:0.25" or "proteins:0.2".
        test: Test on these interactions instead.
        repeats: How many splits to try.
        **options: Flags of `ppilab evaluate links`, such as `negatives`, `valid` or `predicted`, and
            parameters of every predictor listed. `report=True` keeps the tables and figures for
            `ppilab.report`, and `scores=True` each pair's score for `ppilab.records`.

    Returns:
        A row for each predictor and repeat, with `auroc`, `auprc` and more.
    """
    named = {"predictor": predictor, "split": split, "test": test, "repeats": repeats}
    return call("evaluate links", {"network": network, **named, **options})


def evaluate_complexes(
    network: Data = None,
    predictor: Method | Sequence[Method] = None,
    *,
    known: Data = None,
    predicted: Data = None,
    protocol: str | None = None,
    repeats: int | None = None,
    **options: Any,
) -> pa.Table:
    """Hide known complexes, and see how many each predictor finds.

    Args:
        network: A path, a table, a list of pairs or a graph, or a list or dict of several.
        predictor: One or a list.
        known: The complexes to compare with.
        predicted: Complexes from another tool, or a list of paths or tables of them.
        protocol: "grouped", "paper" or "plain".
        repeats: How many splits to try.
        **options: Flags of `ppilab evaluate complexes`, and parameters of every predictor listed.

    Returns:
        A row for each predictor and repeat, with `precision`, `recall`, `f` and more.
    """
    inputs = {"network": network, "known": known, "predicted": predicted}
    named = {"predictor": predictor, "protocol": protocol, "repeats": repeats}
    return call("evaluate complexes", {**inputs, **named, **options})


def plugins(kind: str | None = None, **options: Any) -> pa.Table:
    """List the plugins and presets.

    Args:
        kind: List only each "predictor", "kernel", "embedder" or "classifier".
        **options: Flags of `ppilab plugins list`, such as `plugin`.

    Returns:
        The columns `name`, `kind`, `version` and `summary`.
    """
    return call("plugins list", {"kind": kind, **options})
