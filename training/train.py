"""Rebuilds the built-in planner's model: `python -m training.train`. See training/README.md."""

import argparse
import json
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import onnx
import torch
from torch import nn

from sayso.commands.framework.request import ROLES
from sayso.planning.builtin.encoding import encode
from sayso.planning.builtin.tagger import MODEL_FOLDER
from training import markup, start
from training.markup import VERBS
from training.network import PAD, Tagger, pruned_vocabulary
from training.variation import Variation, text_of
from training.words import write_familiar

SEED = 7
BATCH = 32
ENCODER_RATE, HEAD_RATE = 1e-4, 8e-4
REHEARSED, NEW = 0.3, 1.5  # how often an old sentence and a new one come up in a pass
FEWEST = 250  # a verb with fewer sentences than this in a pass has them repeated
WARM_UP_STEPS = 60
IGNORED = -100


def example(tokenizer, sentence: markup.Sentence) -> tuple[torch.Tensor, ...]:
    """Tokens, characters, and for each character its role, its two starts and its intent."""
    roles, starts, intents = [], [], []
    for number, clause in enumerate(sentence):
        pieces = clause.pieces + [markup.Piece("", " ")] * (number < len(sentence) - 1)
        first = len(roles)
        for role, text in pieces:
            for index in range(len(text)):
                starts.append((float(bool(role) and index == 0), float(len(roles) == first > 0)))
                roles.append(ROLES.index(role))
                intents.append(VERBS.index(clause.verb))
    encoded = encode(tokenizer, text_of(sentence))
    return tuple(map(torch.tensor, (*encoded, roles, starts, intents)))


def batches(tokenizer, passes: list[list[markup.Sentence]]) -> Iterator[list[torch.Tensor]]:
    for sentences in passes:
        examples = [example(tokenizer, sentence) for sentence in sentences]
        examples.sort(key=lambda one: len(one[0]) + 2 * random.random())  # little padding
        groups = [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)]
        random.shuffle(groups)
        for group in groups:
            fills = (PAD, 0, IGNORED, 0, IGNORED)
            yield [
                nn.utils.rnn.pad_sequence(list(column), True, fill)
                for column, fill in zip(zip(*group, strict=True), fills, strict=True)
            ]


def loss_of(tagger: Tagger, batch: list[torch.Tensor]) -> torch.Tensor:
    tokens, characters, roles, starts, intents = batch
    present = roles != IGNORED
    with torch.autocast("cpu", torch.bfloat16):
        scores = tagger(tokens, characters, present)
    role_scores, start_scores, intent_scores = (one.float() for one in scores)
    start_loss = nn.functional.binary_cross_entropy_with_logits(
        start_scores[present], starts[present], weight=torch.tensor([2.0, 12.0])
    )
    # Each sentence counts once here, however few its characters.
    by_character = nn.functional.cross_entropy(
        intent_scores.transpose(1, 2), intents, reduction="none"
    )
    intent_loss = (by_character.sum(1) / present.sum(1)).mean()
    return (
        nn.functional.cross_entropy(role_scores[present], roles[present])
        + intent_loss
        + 2 * start_loss
    )


def fit(tagger: Tagger, tokenizer, passes: list[list[markup.Sentence]]) -> None:
    steps = sum(len(sentences) // BATCH + 1 for sentences in passes)
    learned = list(tagger.named_parameters())
    groups = [
        {"params": [v for name, v in learned if name.startswith("encoder.") == inner], "lr": rate}
        for inner, rate in ((True, ENCODER_RATE), (False, HEAD_RATE))
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / WARM_UP_STEPS, 1, 1.3 * (1 - step / steps))
    )
    tagger.train()
    started, recent = time.monotonic(), 0.0
    for step, batch in enumerate(batches(tokenizer, passes), 1):
        loss = loss_of(tagger, batch)
        loss.backward()
        nn.utils.clip_grad_norm_([values for _, values in learned], 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        recent += loss.item()
        if step % 50 == 0:
            print(
                f"{step}/{steps} loss {recent / 50:.3f} {time.monotonic() - started:.0f} s",
                flush=True,
            )
            recent = 0.0


def export(tagger: Tagger, tokenizer, sentences: list[markup.Sentence], folder: Path) -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from onnxruntime.quantization import QuantType, quantize_dynamic

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pieces.model").write_bytes(tokenizer.serialized_model_proto())
    (folder / "verbs.json").write_text(json.dumps(VERBS) + "\n", encoding="utf-8")
    write_familiar(sentences, folder / "familiar.txt")
    sample = example(tokenizer, sentences[0])
    outputs = ["roles", "starts", "intents"]
    with tempfile.TemporaryDirectory() as scratch:
        torch.onnx.export(
            tagger.eval(),
            (sample[0][None], sample[1][None]),
            f"{scratch}/whole.onnx",
            input_names=["tokens", "characters"],
            output_names=outputs,
            dynamic_axes={"tokens": {1: "t"}}
            | {name: {1: "c"} for name in ["characters", *outputs]},
            dynamo=False,
            opset_version=17,
        )
        names = [node.name for node in onnx.load(f"{scratch}/whole.onnx").graph.node]
        # The small head stays exact. Seven bits, as eight can overflow on processors without VNNI.
        exact = [n for n in names if "embeddings" in n or ("MatMul" in n and "encoder" not in n)]
        quantize_dynamic(
            f"{scratch}/whole.onnx", folder / "tagger.onnx", nodes_to_exclude=exact,
            weight_type=QuantType.QInt8, per_channel=True, reduce_range=True,
        )  # fmt: skip


def shares_of(lines: list[str], known: set[str]) -> list[float]:
    """How often each sentence comes up in a pass, on average."""
    verbs = [line.partition(":")[0] for line in lines]
    shares = [REHEARSED if line in known else NEW for line in lines]
    totals: Counter[str] = Counter()
    for verb, share in zip(verbs, shares, strict=True):
        totals[verb] += share
    return [s * max(1, FEWEST / totals[verb]) for verb, s in zip(verbs, shares, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=4)
    parser.add_argument("--afresh", action="store_true", help="start from the base model")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--out", type=Path, default=MODEL_FOLDER)
    options = parser.parse_args()
    random.seed(SEED)
    torch.manual_seed(SEED)
    torch.set_num_threads(options.threads)
    lines = markup.all_lines()
    sentences = [markup.parse(line) for line in lines]
    if options.afresh:
        tokenizer, pieces = pruned_vocabulary([text_of(sentence) for sentence in sentences])
        tagger, known = Tagger.pretrained(pieces, len(VERBS)), set()
    else:
        (tokenizer, tagger), known = start.restored(VERBS), start.known_lines()
    variation, shares = Variation(sentences, SEED), shares_of(lines, known)
    fit(tagger, tokenizer, [variation.one_pass(shares) for _ in range(options.passes)])
    export(tagger, tokenizer, sentences, options.out)


if __name__ == "__main__":
    main()
