"""Run a graph on ONNX Runtime."""

from pathlib import Path

import onnxruntime


def open_session(graph: Path | bytes) -> onnxruntime.InferenceSession:
    """It runs on the calling thread alone. Inputs differ in length, so no layout is planned."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
