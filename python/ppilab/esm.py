"""The embedder `esm2`: a vector for each protein from its sequence, by the language model ESM-2.

It is also the worked example of a plugin that is slow, needs a large library and
keeps its work. PyTorch is imported only once there is something to compute.
"""

import hashlib
import os
import re
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np

from ppilab import sdk
from ppilab.sdk.arrays import Array

# ESM-2 was trained on 1,024 tokens, two of which mark the ends.
TRAINED_LENGTH = 1022
# Residues that a GPU is given at once; the largest common model then fits in 8 GB.
GPU_BATCH_RESIDUES = 8192
# The tokenizer would make one token of a whole run of other characters, such as * or J.
NOT_A_RESIDUE = re.compile(r"[^ABCDEFGHIKLMNOPQRSTUVWXYZ]")


@sdk.embedder(
    requires=["sequences"],
    ignores_network=True,
    citation="Lin et al. (2023) Evolutionary-scale prediction of atomic-level protein structure with a "
    "language model. Science 379:1123",
)
def esm2(
    data: sdk.Dataset,
    env: sdk.Env,
    model: Annotated[str, sdk.Param("a name on the Hugging Face hub, or a folder")] = "facebook/esm2_t6_8M_UR50D",
    window: Annotated[int, sdk.Param("the most residues that are read at once", "[16,inf)")] = TRAINED_LENGTH,
    device: Annotated[Literal["auto", "cpu", "cuda", "mps"], sdk.Param("auto takes a GPU if there is one")] = "auto",
    cache: Annotated[str | None, sdk.Param("the folder that keeps vectors; auto is ~/.cache/ppilab/esm2")] = "auto",
) -> dict[str, Array]:
    """The mean of ESM-2's last layer over a protein's residues.

    A sequence longer than the window is read in pieces of equal length. Vectors
    are kept on disk by sequence and model, so each is computed once.
    """
    residues = {name: clean(sequence) for name, sequence in zip(data.proteins, data.sequences, strict=True)}
    sequences = sorted(set(residues.values()) - {""}, key=lambda sequence: (-len(sequence), sequence))
    if not sequences:
        raise sdk.InputError("no protein has a sequence; check that the names in --sequences are the network's")
    model = os.path.expanduser(model)
    store = Store(cache, model, window)
    vectors = {sequence: vector for sequence in sequences if (vector := store.get(sequence)) is not None}
    if vectors:
        env.note(f"read {len(vectors):,} of {len(sequences):,} vectors from {store.folder}")
    if missing := [sequence for sequence in sequences if sequence not in vectors]:
        env.progress(f"loading {model}", 0, 1)
        done, total = 0, sum(map(len, missing))
        for sequence, vector in LanguageModel(model, device, window).embed(missing, env.threads):
            vectors[sequence] = store.put(sequence, vector)
            env.progress("reading sequences", done := done + len(sequence), total)
    return {name: vectors[sequence] for name, sequence in residues.items() if sequence}


def clean(sequence: str) -> str:
    """Drop a final stop, and call whatever is no amino acid unknown."""
    return NOT_A_RESIDUE.sub("X", sequence.upper().rstrip("*"))


class LanguageModel:
    """A model of `transformers` on a device."""

    def __init__(self, name: str, device: str, window: int) -> None:
        """Load the model, which downloads one from the hub on its first use."""
        try:
            import torch
            import transformers
        except ImportError as error:
            raise sdk.InputError(f"it needs {error.name}; install ppilab with its extra esm") from None
        available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
        self._device = next(kind for kind, there in available.items() if there) if device == "auto" else device
        if not available[self._device]:
            raise sdk.InputError(f"PyTorch finds no {device} device; set esm2.device=auto")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._model = transformers.AutoModel.from_pretrained(name, trust_remote_code=False, dtype=torch.float32)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise sdk.InputError(
                f"the model {name} cannot be had: {str(error).splitlines()[0]}\n"
                "Set esm2.model to a name on the Hugging Face hub or, without the internet, "
                "to a folder that holds its config, weights and vocabulary"
            ) from None
        if (kind := self._model.config.model_type) != "esm":
            raise sdk.InputError(f"{name} is a {kind} model; set esm2.model to one of ESM-2")
        self._torch, self._window = torch, window
        self._model.to(self._device).eval()

    def embed(self, sequences: Sequence[str], threads: int) -> Iterator[tuple[str, Array]]:
        """Yield each sequence with its vector. They come longest first, so that a batch needs little padding."""
        on_cpu = self._device == "cpu"
        # One sequence to a thread gives the same values at any thread count.
        self._torch.set_num_threads(1)
        pool = ThreadPoolExecutor(threads if on_cpu else 1)
        try:
            batches = list(batched(sequences, 0 if on_cpu else GPU_BATCH_RESIDUES))
            for batch, vectors in zip(batches, pool.map(self.means, batches), strict=True):
                yield from zip(batch, vectors, strict=True)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def means(self, sequences: Sequence[str]) -> Array:
        """Return the mean over the residues of each sequence."""
        pieces = [(row, piece) for row, sequence in enumerate(sequences) for piece in windows(sequence, self._window)]
        sums = np.zeros((len(sequences), self._model.config.hidden_size))
        # A giant such as titin comes alone, and has more pieces than fit in memory at once.
        step = len(pieces) if len(sequences) > 1 else 1
        for some in (pieces[start : start + step] for start in range(0, len(pieces), step)):
            tokens = self._tokenizer([piece for _, piece in some], padding=True, return_tensors="pt")
            with self._torch.inference_mode():
                states = self._model(**tokens.to(self._device)).last_hidden_state.cpu().numpy()
            for (row, piece), state in zip(some, states, strict=True):
                sums[row] += state[1 : 1 + len(piece)].sum(axis=0, dtype=np.float64)
        return np.asarray(sums / [[len(sequence)] for sequence in sequences], np.float32)


def windows(sequence: str, longest: int) -> list[str]:
    """Cut a sequence into the fewest pieces of equal length."""
    count = -(-len(sequence) // longest)
    return [sequence[i * len(sequence) // count : (i + 1) * len(sequence) // count] for i in range(count)]


def batched(sequences: Sequence[str], residues: int) -> Iterator[Sequence[str]]:
    """Yield runs of sequences, which come longest first, that are at most so many residues when padded."""
    start = 0
    while start < len(sequences):
        count = max(1, residues // len(sequences[start]))
        yield sequences[start : start + count]
        start += count


class Store:
    """Vectors on disk. Each is a file, written whole, so that jobs on a cluster can share the folder."""

    def __init__(self, cache: str | None, model: str, window: int) -> None:
        """Use a folder of the model's own below the cache, or none."""
        if cache == "auto":
            cache = os.path.join(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "ppilab", "esm2")
        self.folder = Path(cache, _digest((_identity(model), window))).expanduser() if cache else None

    def get(self, sequence: str) -> Array | None:
        """Return the sequence's vector, if it is kept and sound."""
        try:
            return np.load(self.folder / _digest(sequence)) if self.folder else None
        except (OSError, ValueError, EOFError):
            return None

    def put(self, sequence: str, vector: Array) -> Array:
        """Keep the vector, and return it."""
        if not self.folder:
            return vector
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with (draft := self.folder / uuid.uuid4().hex).open("wb") as file:
                np.save(file, vector)
            draft.replace(self.folder / _digest(sequence))
        except OSError as error:
            raise sdk.InputError(
                f"vectors cannot be kept: {error}; set esm2.cache to another folder, or none"
            ) from None
        return vector


def _identity(model: str) -> Any:
    """Tell a folder's model from what the folder held before it was fine-tuned again."""
    if not os.path.isdir(model):
        return model
    files = sorted(Path(model).resolve().iterdir())
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]
