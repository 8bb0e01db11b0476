"""A scorer in PyTorch, its training loop and its export."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

from gamesum.scorers import SCORERS, Kind, scorer
from training.vocabulary import packed

_FEWEST_GAMES = 5  # so that no cue is one game's own


class Network(nn.Module):
    """Holds its table. `cues` and `games` have an item for each row of `facts`, or none."""

    def __init__(
        self,
        facts: Sequence[Sequence[float]],
        cues: Sequence[Sequence[str]] = (),
        games: Sequence[str] = (),
        *,
        units: int,
        outputs: int = 1,
    ) -> None:
        super().__init__()
        self.facts, self.cues = facts, cues
        table = torch.tensor(np.array(facts, dtype=np.float32))
        self.mean, self.deviation = table.mean(dim=0), table.std(dim=0).clamp(min=0.05)
        self.table = (table - self.mean) / self.deviation
        seen_in = defaultdict(set)
        for own, game in zip(cues, games, strict=True):
            for cue in own:
                seen_in[cue].add(game)
        self.rows = {cue: row for row, cue in enumerate(sorted(c for c in seen_in if len(seen_in[c]) >= _FEWEST_GAMES))}
        bags = [[self.rows[cue] for cue in own if cue in self.rows] for own in cues] or [[]] * len(facts)
        self.bags = torch.tensor([row for bag in bags for row in bag], dtype=torch.long)
        self.offsets = torch.tensor([0, *accumulate(map(len, bags[:-1]))])
        self.inner = nn.Parameter(torch.randn(table.shape[1], units) / table.shape[1] ** 0.5)
        self.inner_bias = nn.Parameter(torch.zeros(units))
        self.outer = nn.Parameter(torch.zeros(table.shape[1] + units, outputs))
        self.constant = nn.Parameter(torch.zeros(outputs))
        self.amounts = nn.Parameter(torch.zeros(len(self.rows) + 1, outputs))

    def forward(self) -> Tensor:
        layer = torch.cat([self.table, (self.table @ self.inner + self.inner_bias).tanh()], dim=1)
        cued = nn.functional.embedding_bag(self.bags, self.amounts, self.offsets, mode="sum")
        return layer @ self.outer + self.constant + cued

    def fit(self, loss: Callable[[Tensor], Tensor], *, decay: float, cue_decay: float = 0.0, steps: int = 200) -> None:
        optimizer = torch.optim.Adam(self.parameters(), 0.06)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.05, steps)
        for _ in range(steps):
            size = decay * (self.inner.square().sum() + self.outer.square().sum())
            error = loss(self()) + size + cue_decay * self.amounts.square().sum()
            optimizer.zero_grad()
            error.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            schedule.step()

    @torch.no_grad()
    def save(self, kind: Kind) -> None:
        """Folds the scaling into the weights, and checks that the saved scorer agrees."""
        inner = self.inner / self.deviation[:, None]
        direct = self.outer[: len(inner)] / self.deviation[:, None]
        outer = torch.cat([direct, self.outer[len(inner) :], (self.constant - self.mean @ direct)[None]])
        np.savez_compressed(
            SCORERS / f"{kind}.npz",
            inner=inner.numpy(),
            inner_bias=(self.inner_bias - self.mean @ inner).numpy(),
            outer=outer.numpy(),
            cues=packed(list(self.rows)),
            amounts=self.amounts.numpy().astype(np.float16),
        )
        scorer.cache_clear()
        np.testing.assert_allclose(scorer(kind).scores(self.facts[:500], self.cues[:500]), self()[:500], atol=0.02)
