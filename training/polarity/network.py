"""An aspect-conditioned transformer with two heads: one with a graph stream, after DGEDT, and one without."""

from collections.abc import Sequence
from typing import NamedTuple

import spacy
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from training.fitting import batches
from training.networks import ENCODER
from training.polarity.mentions import Mention

VARIANTS = ("without the graph", "with the graph")
# Of the encoder's twelve layers. The last two are dropped to save time.
_FROZEN_LAYERS, _TRAINED_LAYERS = 6, 4
_WIDTH = 96
_FARTHEST = 12


class Input(NamedTuple):
    """One row per word piece."""

    states: Tensor  # from the frozen layers
    distances: Tensor  # to the nearest piece of the target
    arcs: Tensor  # true where the column's word is the head of the row's word


class _GraphStream(nn.Module):
    """A graph convolution in both directions, and the biaffine exchange with the flat stream."""

    def __init__(self) -> None:
        super().__init__()
        self.convolution = nn.Linear(2 * _WIDTH, _WIDTH)
        self.to_flat, self.to_graph = nn.Linear(_WIDTH, _WIDTH, bias=False), nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.norm, self.flat_norm, self.graph_norm = (nn.LayerNorm(_WIDTH) for _ in range(3))

    def forward(self, flat: Tensor, graph: Tensor, arcs: Tensor) -> tuple[Tensor, Tensor]:
        neighbours = [links @ graph / links.sum(dim=2, keepdim=True).clamp(min=1) for links in (arcs, arcs.mT)]
        graph = self.norm(graph + self.convolution(torch.cat(neighbours, dim=2)).relu())
        attend = nn.functional.scaled_dot_product_attention
        return (
            self.flat_norm(flat + attend(self.to_flat(flat), graph, graph)),
            self.graph_norm(graph + attend(self.to_graph(graph), flat, flat)),
        )


class _Head(nn.Module):
    def __init__(self, encoder_width: int, *, with_graph: bool, depth: int = 2) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Dropout(0.1), nn.Linear(encoder_width, _WIDTH), nn.LayerNorm(_WIDTH))
        self.flat = nn.ModuleList(
            nn.TransformerEncoderLayer(_WIDTH, 4, 2 * _WIDTH, dropout=0.0, batch_first=True) for _ in range(depth)
        )
        self.graph = nn.ModuleList(_GraphStream() for _ in range(depth if with_graph else 0))
        self.query = nn.Linear(_WIDTH, _WIDTH)
        self.polarity = nn.Linear(2 * _WIDTH, 3)

    def forward(self, states: Tensor, in_target: Tensor, arcs: Tensor) -> Tensor:
        flat = graph = self.narrow(states)
        for depth, layer in enumerate(self.flat):
            flat = layer(flat)
            if self.graph:
                flat, graph = self.graph[depth](flat, graph, arcs)
        tokens = (flat + graph) / 2 if self.graph else flat
        target = tokens.masked_fill(~in_target[:, :, None], -torch.inf).amax(dim=1, keepdim=True)
        context = nn.functional.scaled_dot_product_attention(self.query(target), tokens, tokens)
        logits: Tensor = self.polarity(torch.cat([target, context], dim=2))[:, 0]
        return logits


class TargetNetwork(nn.Module):
    """The target enters above the frozen layers, so those run once per sentence, whatever its targets and passes."""

    def __init__(self) -> None:
        super().__init__()
        self.frozen = AutoModel.from_pretrained(
            ENCODER, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0, add_pooling_layer=False
        )
        layers = self.frozen.encoder.layer
        self.layers = layers[_FROZEN_LAYERS : _FROZEN_LAYERS + _TRAINED_LAYERS]
        self.frozen.encoder.layer = layers[:_FROZEN_LAYERS]
        self.frozen.requires_grad_(False)
        width = self.frozen.config.hidden_size
        self.distance = nn.Embedding(_FARTHEST + 1, width)
        nn.init.zeros_(self.distance.weight)
        self.heads = nn.ModuleList([_Head(width, with_graph=False), _Head(width, with_graph=True)])

    @torch.no_grad()
    def inputs(self, mentions: Sequence[Mention]) -> list[Input]:
        rows = {text: row for row, text in enumerate(dict.fromkeys(mention.text for mention in mentions))}
        pieces = AutoTokenizer.from_pretrained(ENCODER)(list(rows), return_offsets_mapping=True)
        ids, offsets = pieces["input_ids"], pieces["offset_mapping"]
        states: dict[int, Tensor] = {}
        for batch in batches(ids, range(len(ids)), 32):
            states.update(zip(batch, self.frozen(torch.tensor([ids[row] for row in batch]))[0], strict=True))
        parses = spacy.load("en_core_web_sm", enable=["tok2vec", "parser"]).pipe(rows, batch_size=64)
        arcs = [_arcs(parse, own) for parse, own in zip(parses, offsets, strict=True)]
        return [Input(states[row := rows[each.text]], _distances(each, offsets[row]), arcs[row]) for each in mentions]

    def forward(self, batch: Sequence[Input]) -> Tensor:
        """Logits by variant, mention and polarity. The sentences must be of one length."""
        states, distances, arcs = (torch.stack(column) for column in zip(*batch, strict=True))
        states = states + self.distance(distances)
        for layer in self.layers:
            states = layer(states)
        return torch.stack([head(states, distances == 0, arcs.float()) for head in self.heads])


def _distances(mention: Mention, offsets: list[tuple[int, int]]) -> Tensor:
    inside = torch.tensor([place for place, span in enumerate(offsets) if mention.covers(*span)])
    return (torch.arange(len(offsets))[:, None] - inside).abs().amin(dim=1).clamp(max=_FARTHEST)


def _arcs(parse: spacy.tokens.Doc, offsets: list[tuple[int, int]]) -> Tensor:
    """A root points to itself. The first and last piece belong to no word."""
    words = [parse.char_span(start, start + 1, alignment_mode="expand")[0] for start, _ in offsets[1:-1]]
    arcs = torch.tensor([word.head.i for word in words])[:, None] == torch.tensor([word.i for word in words])
    return nn.functional.pad(arcs, (1, 1, 1, 1))
