"""Training goes on from a model in git, which takes a tenth of the time of starting afresh."""

import json
import re
import subprocess
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from sentencepiece import SentencePieceProcessor

from sayso.commands.framework.request import ROLES
from training.network import Tagger

COMMIT = "be6b77e"
_MODEL = "src/sayso/planning/builtin/model"


def _git(*words: str) -> bytes:
    return subprocess.check_output(["git", *words], cwd=Path(__file__).parent.parent)


def _file(path: str) -> bytes:
    return _git("show", f"{COMMIT}:{path}")


def known_lines() -> set[str]:
    """The sentences that the model has learned."""
    paths = _git("ls-tree", "-r", "--name-only", COMMIT).decode().splitlines()
    files = (path for path in paths if re.search(r"/sentences(/\w+)?\.txt$", path))
    return {line for path in files for line in _file(path).decode().splitlines()}


def restored(verbs: list[str]) -> tuple[SentencePieceProcessor, Tagger]:
    """Its tokenizer and network. A verb or role that it does not know starts out unlikely."""
    weights = _weights(onnx.load_from_string(_file(f"{_MODEL}/tagger.onnx")).graph)
    tagger = Tagger.blank(len(weights["encoder.embeddings.word_embeddings.rows"]), len(verbs))
    known = json.loads(_file(f"{_MODEL}/verbs.json"))
    for name in ("intents.weight", "intents.bias"):
        rows = dict(zip(known, weights[name], strict=True))
        weights[name] = torch.stack([rows.get(verb, weights[name].mean(0)) for verb in verbs])
    for name in ("roles.weight", "roles.bias"):
        added = [weights[name].mean(0)] * (len(ROLES) - len(weights[name]))
        weights[name] = torch.stack([*weights[name], *added])
    tagger.load_state_dict(weights)
    return SentencePieceProcessor(model_proto=_file(f"{_MODEL}/pieces.model")), tagger


def _weights(graph: onnx.GraphProto) -> dict[str, torch.Tensor]:
    """The export stores a matrix transposed, perhaps in eight bits, and names only its node."""
    stored = {one.name: torch.tensor(to_array(one)) for one in graph.initializer}

    def exact(name: str) -> torch.Tensor:
        if (base := name.removesuffix("_quantized")) == name:
            return stored[name]
        return (stored[name].float() - stored[f"{base}_zero_point"]) * stored[f"{base}_scale"]

    weights = {
        name.removesuffix("_quantized"): exact(name)
        for name in stored
        if not (name.startswith("onnx::") or name.endswith(("_scale", "_zero_point")))
    }
    for node in graph.node:
        if node.op_type.startswith("MatMul") and node.input[1] in stored:
            layer = ".".join(node.name.split("/")[1:-1])
            weights[f"{layer}.weight"] = exact(node.input[1]).T
    return weights
