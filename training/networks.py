"""The teacher and the student. Batches hold sentences of one length, so neither needs padding or masks."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from gamesum.aspects import ASPECTS

ENCODER = "intfloat/e5-small-v2"
Logits = tuple[Tensor, Tensor, Tensor]


class OpinionHead(nn.Module):
    """Each aspect attends to its own words, so one sentence can praise one aspect and fault another."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, len(ASPECTS))
        self.token_presence = nn.Linear(width, len(ASPECTS))
        # Shared by all aspects: the rare ones learn polarity from the common ones.
        self.token_polarity = nn.Linear(width, 3)
        self.sentence = nn.Linear(2 * width, len(ASPECTS) * 4 + 1)
        # What a thumb adds to the polarity logits. Kept outside the network, so one pass gives both readings.
        self.thumb = nn.Parameter(torch.tensor([0.6, 0.0, -0.6]))

    def forward(self, tokens: Tensor) -> Logits:
        """Logits for each aspect's presence, each aspect's polarity, and the quote flag."""
        attention = self.attention(tokens).softmax(dim=1)
        sentence = self.sentence(torch.cat([tokens.mean(dim=1), tokens.amax(dim=1) / 3], dim=1))
        by_aspect = sentence[:, 1:].reshape(-1, len(ASPECTS), 4)
        presence = (attention * self.token_presence(tokens)).sum(dim=1) + by_aspect[:, :, 0] - 3
        polarity = attention.transpose(1, 2) @ self.token_polarity(tokens) + by_aspect[:, :, 1:]
        return presence, polarity, sentence[:, 0]


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            add_pooling_layer=False,
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:3].requires_grad_(False)  # they have little to learn, and this saves a sixth
        self.norm = nn.LayerNorm(self.encoder.config.hidden_size)
        self.head = OpinionHead(self.encoder.config.hidden_size)

    def forward(self, ids: Tensor) -> Logits:
        logits: Logits = self.head(self.norm(self.encoder(ids).last_hidden_state))
        return logits


class Student(nn.Module):
    """Word pieces, one bidirectional LSTM, and the teacher's kind of head."""

    WIDTH = 96
    HIDDEN = 104

    def __init__(self, embeddings: Tensor) -> None:
        super().__init__()
        self.embedding = nn.Embedding.from_pretrained(embeddings, freeze=False)  # type: ignore[no-untyped-call]
        self.dropout = nn.Dropout1d(0.04)  # whole tokens
        self.feature_dropout = nn.Dropout(0.15)
        self.lstm = nn.LSTM(self.WIDTH, self.HIDDEN, batch_first=True, bidirectional=True)
        self.mix = nn.Linear(self.WIDTH + 2 * self.HIDDEN, 160)
        self.head = OpinionHead(160)

    def forward(self, ids: Tensor) -> Logits:
        pieces = self.feature_dropout(self.dropout(self.embedding(ids)))
        context, _ = self.lstm(pieces)
        logits: Logits = self.head(self.mix(torch.cat([pieces, context], dim=2)).relu() * 2)
        return logits
