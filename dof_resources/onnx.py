"""ONNX models, each run on one thread and one text at a time.

A quantised model scales its input by its range, so a batch would let texts change each other's results.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession


def open_session(file: Path) -> "InferenceSession":
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read on import. Without it, the runtime reports to its makers.
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # On a CPU, this fused operator is slower than the two that it replaces.
    return InferenceSession(str(file), options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"])
