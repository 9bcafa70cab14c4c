"""The tagger: a pretrained encoder with a small head that labels each character."""

import json
import re

import torch
from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto
from torch import nn
from transformers import AutoModel, BertConfig, BertModel

from sayso.commands.framework.request import ROLES
from sayso.planning.builtin.encoding import CHARACTER_BUCKETS, POSITIONS, SHAPES

BASE_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PAD, UNKNOWN = 1, 3
LATIN_PIECES = 26_000  # with all the Korean ones, what fits in 40 MB beside the encoder
WIDTH = 160
_SETTINGS = {
    "attention_probs_dropout_prob": 0.0,
    "hidden_dropout_prob": 0.0,
    "attn_implementation": "eager",
}
_ALWAYS_KEPT = "▁?[가-힣ㄱ-ㅣ]+|▁?[!-~]"


def pruned_vocabulary(texts: list[str]) -> tuple[SentencePieceProcessor, list[int]]:
    """A tokenizer for Korean and lower-case ASCII alone, and the old number of each piece."""
    with open(hf_hub_download(BASE_MODEL, "tokenizer.json"), encoding="utf-8") as file:
        pieces = json.load(file)["model"]["vocab"]
    used = _tokenizer(pieces).encode([text.lower() for text in texts])
    kept = {*range(UNKNOWN + 1), *(number for numbers in used for number in numbers)}
    kept |= {n for n, (piece, _) in enumerate(pieces) if re.fullmatch(_ALWAYS_KEPT, piece)}
    latin = [n for n, (piece, _) in enumerate(pieces) if re.fullmatch("▁?[!-@[-~]+", piece)]
    kept |= set(sorted(latin, key=lambda number: -pieces[number][1])[:LATIN_PIECES])
    order = sorted(kept)
    return _tokenizer([pieces[number] for number in order]), order


def _tokenizer(pieces: list[tuple[str, float]]) -> SentencePieceProcessor:
    """It normalises nothing, so that its pieces line up with the characters."""
    model = ModelProto()
    kinds = ModelProto.SentencePiece
    for number, (piece, score) in enumerate(pieces):
        special = kinds.UNKNOWN if number == UNKNOWN else kinds.CONTROL
        model.pieces.add(
            piece=piece, score=score, type=special if number <= UNKNOWN else kinds.NORMAL
        )
    model.normalizer_spec.remove_extra_whitespaces = False
    return SentencePieceProcessor(model_proto=model.SerializeToString())


class SmallEmbedding(nn.Module):
    """Frozen, and already in eight bits with a scale for each row, as it is shipped."""

    def __init__(self, weights: torch.Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", weights.abs().amax(1, keepdim=True) / 127)
        self.register_buffer("rows", (weights / self.scales).round().to(torch.int8))

    def forward(self, tokens):
        return self.rows[tokens].float() * self.scales[tokens]


class Tagger(nn.Module):
    @classmethod
    def pretrained(cls, kept_pieces: list[int], verbs: int) -> "Tagger":
        encoder = AutoModel.from_pretrained(BASE_MODEL, add_pooling_layer=False, **_SETTINGS)
        return cls(encoder, encoder.embeddings.word_embeddings.weight[kept_pieces].detach(), verbs)

    @classmethod
    def blank(cls, pieces: int, verbs: int) -> "Tagger":
        """Of the same shape, for weights that are loaded afterwards."""
        shape = BertConfig(vocab_size=1, hidden_size=384, intermediate_size=1536, **_SETTINGS)
        return cls(BertModel(shape, add_pooling_layer=False), torch.ones(pieces, 384), verbs)

    def __init__(self, encoder: BertModel, pieces: torch.Tensor, verbs: int) -> None:
        super().__init__()
        self.encoder = encoder
        encoder.embeddings.word_embeddings = SmallEmbedding(pieces)
        hidden = self.encoder.config.hidden_size
        self.dropout = nn.Dropout(0.1)
        self.narrow = nn.Linear(hidden, WIDTH)
        self.features = nn.ModuleList(
            nn.Embedding(size, WIDTH) for size in (CHARACTER_BUCKETS, POSITIONS, SHAPES)
        )
        for table in self.features:
            nn.init.normal_(table.weight, std=0.1)
        self.neighbours = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(3))
        self.roles = nn.Linear(WIDTH, len(ROLES))
        self.starts = nn.Linear(WIDTH, 2)  # of a span, of a step
        self.intents = nn.Linear(hidden, verbs)

    def forward(self, tokens, characters, present=None):
        mask = None if present is None else (tokens != PAD).long()
        hidden = self.dropout(self.encoder(input_ids=tokens, attention_mask=mask)[0])

        def by_character(values):
            return torch.gather(values, 1, characters[:, :, :1].expand(-1, -1, values.shape[-1]))

        state = by_character(self.narrow(hidden))
        for column, table in enumerate(self.features, 1):
            state = state + table(characters[:, :, column])
        for layer in self.neighbours:
            state = state if present is None else state * present[..., None]
            edge = torch.zeros_like(state[:, :1])
            left, right = torch.cat([edge, state[:, :-1]], 1), torch.cat([state[:, 1:], edge], 1)
            state = state + nn.functional.gelu(layer(torch.cat([left, state, right], 2)))
        return self.roles(state), self.starts(state), by_character(self.intents(hidden))
