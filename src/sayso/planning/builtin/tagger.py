"""Loads and runs the model. Nothing heavy is imported until a request needs it."""

import json
import os
import threading
from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.planning.builtin.encoding import encode

MODEL_FOLDER = Path(__file__).parent / "model"

_loading = threading.Lock()


class Model(NamedTuple):
    tokenizer: Any
    network: Any
    verbs: list[str]  # in the order of its scores
    familiar: dict[str, set[str]]  # the training sentences' words for filler ("") and closed roles


def load() -> Model:
    with _loading:
        return _load()


def load_in_background() -> None:
    def load_quietly() -> None:
        with suppress(UsageError):  # the first request will say it
            load()

    # Not a daemon: leaving while the runtime's own code is loading would crash the process.
    threading.Thread(target=load_quietly).start()


@cache
def _load() -> Model:
    # Without this, importing it makes a device id and a store of events to upload.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        raise _cannot_load(error) from error
    from sentencepiece import SentencePieceProcessor

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    providers = ["CPUExecutionProvider"]
    return Model(
        SentencePieceProcessor(model_proto=(MODEL_FOLDER / "pieces.model").read_bytes()),
        onnxruntime.InferenceSession(MODEL_FOLDER / "tagger.onnx", options, providers),
        json.loads((MODEL_FOLDER / "verbs.json").read_bytes()),
        _familiar_words(),
    )


def _cannot_load(error: ImportError) -> UsageError:
    remedy = tr("Install sayso with Python 3.13.", "Python 3.13으로 설치하세요.")
    if "DLL load failed" in str(error):
        remedy = tr(
            "Install Microsoft's Visual C++ Redistributable, or use sayso's zip, which has it.",
            "Microsoft Visual C++ 재배포 패키지를 설치하거나, 그것이 든 sayso 압축 파일을 쓰세요.",
        )
    return UsageError(
        tr(
            "The built-in planner needs onnxruntime, which cannot be loaded here.",
            "내장 플래너에 필요한 onnxruntime을 이 컴퓨터에서 불러올 수 없습니다.",
        ),
        remedy + tr(" Exact commands still work.", " 직접 입력한 명령어는 계속 쓸 수 있습니다."),
    )


def _familiar_words() -> dict[str, set[str]]:
    by_role: dict[str, set[str]] = defaultdict(set)
    for line in (MODEL_FOLDER / "familiar.txt").read_text(encoding="utf-8").splitlines():
        word, *roles = line.split()
        for role in roles:
            by_role[role.strip("-")].add(word)
    return by_role


def scores(request: str) -> list[Any]:
    """For each character, the raw scores of the roles, of the two starts, and of the verbs."""
    import numpy

    model = load()
    tokens, characters = encode(model.tokenizer, request)
    inputs = {
        "tokens": numpy.array([tokens], numpy.int64),
        "characters": numpy.array([characters], numpy.int64),
    }
    return [output[0] for output in model.network.run(None, inputs)]
