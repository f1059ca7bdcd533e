"""The pretrained ranker and reader, on ONNX Runtime."""
