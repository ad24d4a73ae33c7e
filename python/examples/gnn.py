"""A small graph neural network as a ppilab plugin. It needs PyTorch."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from ppilab import sdk


@sdk.link_predictor(citation="Kipf and Welling (2016) Variational graph auto-encoders")
def gnn(data: sdk.Dataset, env: sdk.Env, dimensions: int = 32, epochs: int = 100) -> Callable[[Any, Any], Any]:
    """Two graph convolutions of learned vectors, whose products score the pairs."""
    # Sums taken on one thread are the same on every run.
    torch.set_num_threads(1)
    torch.manual_seed(env.seed)
    n, edges = len(data), torch.as_tensor(data.edges)
    vectors = torch.nn.Parameter(0.1 * torch.randn(n, dimensions))
    first, second = torch.nn.Linear(dimensions, dimensions), torch.nn.Linear(dimensions, dimensions)
    optimiser = torch.optim.Adam([vectors, *first.parameters(), *second.parameters()], lr=0.01)

    def encode(known: torch.Tensor) -> torch.Tensor:
        hidden = torch.relu(first(convolve(vectors, known)))
        return second(convolve(hidden, known))

    for epoch in range(epochs):
        # The test's interactions are not in the network, so neither are those that it practises on.
        hidden = torch.rand(len(edges)) < 0.3
        pairs = torch.cat([edges[hidden], torch.randint(n, edges[hidden].shape)])
        encoded = encode(edges[~hidden])
        log_odds = (encoded[pairs[:, 0]] * encoded[pairs[:, 1]]).sum(dim=1)
        labels = (torch.arange(len(pairs)) < hidden.sum()).float()
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(log_odds, labels).backward()
        optimiser.step()
        env.progress("training", epoch + 1, epochs)

    final = encode(edges).detach().numpy()
    return lambda a, b: np.einsum("ij,ij->i", final[a], final[b])


def convolve(vectors: torch.Tensor, edges: torch.Tensor) -> torch.Tensor:
    """Sum each protein's vector and its partners', each divided by the root of both degrees."""
    source, target = torch.cat([edges, edges.flip(1)]).T
    scale = (1 + torch.bincount(source, minlength=len(vectors))).rsqrt()[:, None]
    scaled = scale * vectors
    return scale * scaled.index_add(0, target, scaled[source])
