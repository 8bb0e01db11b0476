"""The semi-Markov CRF with its span scores from a small network over a frozen encoder's states."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from benchmarks.term_taggers.encoder import encode
from benchmarks.term_taggers.parsing import WIDEST, Parsed
from benchmarks.term_taggers.span_scores import SpanScores, batches_by_length

_MODEL, _LAYERS = "FacebookAI/roberta-base", (4, 6, 8, 10)
_BATCH = 16
_EPOCHS = 8
_RATE = 3e-3
_UNITS = 192
_SPAN_UNITS = 48
_DROPOUT = 0.3


class _Network(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, _UNITS)
        self.context = nn.LSTM(_UNITS, _UNITS // 2, bidirectional=True, batch_first=True)
        self.roles = nn.Linear(2 * _UNITS, 3 * _SPAN_UNITS + 1)
        self.widths = nn.Parameter(torch.zeros(WIDEST, _SPAN_UNITS))
        self.score = nn.Linear(_SPAN_UNITS, 1)
        self.transitions = nn.Parameter(torch.zeros(2, 2))

    def forward(self, sentences: list[Tensor]) -> list[Tensor]:
        """Scores each span from its first word, its last, its mean word and its width, plus a sum over its words."""
        lengths = [len(each) for each in sentences]
        words = nn.functional.gelu(self.project(self._drop(torch.cat(sentences))))
        words = self._drop(pad_sequence(list(words.split(lengths)), batch_first=True))
        words = torch.cat([words, self._drop(self.context(words)[0])], dim=2)
        roles = nn.functional.pad(self.roles(words), (0, 0, 0, WIDEST - 1))
        first, last, inner, alone = (
            role.unfold(1, WIDEST, 1).transpose(2, 3) for role in roles.split(_SPAN_UNITS, dim=2)
        )
        mean = inner.cumsum(dim=2) / torch.arange(1, WIDEST + 1)[:, None]
        spans = self.score(torch.relu(first[:, :, :1] + last + mean + self.widths)) + alone.cumsum(dim=2)
        return [own[:length, :, 0] for own, length in zip(spans, lengths, strict=True)]

    def _drop(self, states: Tensor) -> Tensor:
        # nn.Dropout's Bernoulli draws are several times slower on a CPU.
        return states * (torch.rand_like(states) > _DROPOUT) / (1 - _DROPOUT) if self.training else states

    def span_scores(self, spans: list[Tensor]) -> SpanScores:
        return SpanScores([each.detach().numpy() for each in spans], self.transitions.detach().numpy())


def fit_and_score(training: Sequence[Parsed], unseen: Sequence[Parsed], cache: Path) -> SpanScores:
    states = _word_states([*training, *unseen], len(training), cache)
    network = _fit(training, states[: len(training)])
    with torch.inference_mode():
        # One at a time, so that no other sentence's length changes what the LSTM reads.
        return network.span_scores([network([each])[0] for each in states[len(training) :]])


def _word_states(sentences: Sequence[Parsed], known: int, cache: Path) -> list[Tensor]:
    """Each word's mean over the layers, standardised by the first `known` sentences: a few raw units are huge."""
    encoded = encode([each.sentence.text for each in sentences], _MODEL, _LAYERS, cache)
    states = [
        torch.from_numpy(np.array([pieces.mean(word.start, word.stop) for word in each.words])).float().mean(dim=1)
        for each, pieces in zip(sentences, encoded, strict=True)
    ]
    spread, centre = torch.std_mean(torch.cat(states[:known]), dim=0)
    return [(each - centre) / spread for each in states]


def _fit(training: Sequence[Parsed], states: list[Tensor]) -> _Network:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    network = _Network(states[0].shape[1])
    gold, lengths = [each.gold() for each in training], np.array([len(each) for each in states])
    epochs = [batches_by_length(lengths + 2 * random.random(len(lengths)), _BATCH) for _ in range(_EPOCHS)]
    batches = [epoch[index] for epoch in epochs for index in random.permutation(len(epoch))]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, len(batches), pct_start=0.1, cycle_momentum=False)
    for batch in batches:
        spans = network([states[index] for index in batch])
        _, gradient = network.span_scores(spans).loss([gold[index] for index in batch])
        optimizer.zero_grad()
        torch.autograd.backward(
            [*spans, network.transitions],
            [torch.from_numpy(each).float() / _BATCH for each in (*gradient.spans, gradient.transitions)],
        )
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimizer.step()
        schedule.step()
    return network.eval()
