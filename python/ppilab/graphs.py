"""The graphs of NetworkX, igraph and PyTorch Geometric, none of which is imported here."""

from collections.abc import Mapping, Sequence
from typing import Any


def is_graph(value: Any) -> bool:
    """Tell whether it is a graph, or a view of one's edges."""
    return _is_networkx(value) or _is_edge_view(value) or is_igraph(value) or _is_geometric(value)


def edges(graph: Any) -> list[tuple[Any, ...]]:
    """Return a row for each edge of a graph that is not igraph's: its ends, and maybe its weight or its attributes."""
    if _is_geometric(graph):
        weights = [] if getattr(graph, "edge_weight", None) is None else [graph.edge_weight.tolist()]
        return list(zip(*graph.edge_index.tolist(), *weights, strict=True))
    if _is_networkx(graph):
        return list(iter(graph.edges(data="weight")))  # asked for its length, the view would be walked twice
    # A multigraph's keys would pass for weights.
    has_keys = isinstance(graph, Mapping) or getattr(graph, "keys", False) is True
    return [row[:2] + row[3:] for row in graph] if has_keys else list(iter(graph))


def isolated(graph: Any) -> list[Any]:
    """Return the nodes of a graph that its edges leave out, and none for other data."""
    if _is_networkx(graph):
        alone = [node for node, partners in graph.adjacency() if partners.keys() <= {node}]
        return [node for node in alone if not graph.is_directed() or graph.pred[node].keys() <= {node}]
    if is_igraph(graph):
        degrees = graph.degree(loops=False)
        return [name for name, degree in zip(vertices(graph), degrees, strict=True) if not degree]
    if _is_geometric(graph):
        return sorted(set(range(graph.num_nodes)) - {end for a, b, *_ in edges(graph) if a != b for end in (a, b)})
    return []


def _is_networkx(value: Any) -> bool:
    return hasattr(type(value), "adjacency")


def _is_edge_view(value: Any) -> bool:
    return type(value).__module__.startswith("networkx") and "Edge" in type(value).__name__


def is_igraph(value: Any) -> bool:
    """Tell whether it is a graph of igraph."""
    return hasattr(type(value), "get_edgelist")


def _is_geometric(value: Any) -> bool:
    return hasattr(type(value), "edge_index") and hasattr(type(value), "num_nodes")


def vertices(graph: Any) -> Sequence[Any]:
    """Return the names of an igraph graph's vertices."""
    named = [key for key in ("name", "_nx_name") if key in graph.vs.attributes()]
    return list(graph.vs[named[0]]) if named else range(graph.vcount())
