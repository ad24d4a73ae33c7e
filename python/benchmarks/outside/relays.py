"""Python plugins that hand on a built-in's work, so that their extra time is the SDK's."""

from typing import Any

from ppilab import sdk


@sdk.kernel
def python_l3(data: sdk.Dataset, of: sdk.Kernel = sdk.part("l3")) -> Any:
    return of.similarity(data)


@sdk.embedder
def python_node2vec(data: sdk.Dataset, of: sdk.Embedder = sdk.part("node2vec")) -> Any:
    return of.embed(data)


@sdk.complex_predictor
def python_clusterone(data: sdk.Dataset, of: sdk.Predictor = sdk.part("clusterone")) -> Any:
    return of.predict(data)
