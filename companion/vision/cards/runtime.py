"""Loads the ONNX models."""

import os
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy.typing as npt

from companion import assets

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # must be set before onnxruntime loads

if TYPE_CHECKING:  # it is loaded late, which leaves 17 MB more for decoding a large photo
    import onnxruntime

Array = npt.NDArray[Any]

DETECTOR, CLASSIFIER, PIP_COUNTER = "detector.onnx", "classifier.onnx", "pips.onnx"


def session_options() -> "onnxruntime.SessionOptions":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    options.intra_op_num_threads = min(cores, 4)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # an idle table should cost nothing
    options.enable_mem_pattern = False  # it would keep a plan for every size of picture
    options.log_severity_level = 3
    return options


@cache
def session(model: str) -> "onnxruntime.InferenceSession":
    import onnxruntime

    return onnxruntime.InferenceSession(assets.model(model).read_bytes(), session_options(), ["CPUExecutionProvider"])


def warm_up() -> None:
    """Loads the models now, so that the first picture is not the one to wait for them."""
    for model in (DETECTOR, CLASSIFIER, PIP_COUNTER):
        session(model)


def run(model: str, pixels: Array) -> list[Array]:
    outputs: list[Array] = session(model).run(None, {"pixels": pixels})
    return outputs
