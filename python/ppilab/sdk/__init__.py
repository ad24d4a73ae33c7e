"""Write ppilab plugins in Python. It needs NumPy, and SciPy for sparse matrices.

    from ppilab import sdk

    @sdk.kernel
    def shared_partners(data):
        return data.adjacency @ data.adjacency

Use the file with `--plugin`, or pass the function to `ppilab.predict_links`.
"""

from ppilab.errors import InputError
from ppilab.sdk.dataset import Dataset
from ppilab.sdk.env import Env
from ppilab.sdk.inputs import Complex, Input, PairTable, Terms
from ppilab.sdk.links import Directed, Links
from ppilab.sdk.params import Param, part
from ppilab.sdk.parts import Classifier, Embedder, Kernel, Matrix, Model, Predictor
from ppilab.sdk.plugin import classifier, complex_predictor, embedder, kernel, link_predictor

__all__ = [
    "Classifier",
    "Complex",
    "Dataset",
    "Directed",
    "Embedder",
    "Env",
    "Input",
    "InputError",
    "Kernel",
    "Links",
    "Matrix",
    "Model",
    "PairTable",
    "Param",
    "Predictor",
    "Terms",
    "classifier",
    "complex_predictor",
    "embedder",
    "kernel",
    "link_predictor",
    "part",
]
