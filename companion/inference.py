"""Loads an ONNX model, for the card reader and the listener alike."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # must be set before onnxruntime loads

if TYPE_CHECKING:  # it is loaded late, which leaves 17 MB more for decoding a large photo
    from onnxruntime import InferenceSession

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
READER_THREADS = min(4, _CORES)
LISTENER_THREADS = max(1, min(4, _CORES - 1))  # one core is left for the camera


def session(path: Path, threads: int = LISTENER_THREADS) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # an idle table should cost nothing
    options.enable_mem_pattern = False  # it would keep a plan for every size of input
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
