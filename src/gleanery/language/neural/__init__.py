"""Pretrained transformers on ONNX Runtime: the reader, and the model of meaning."""
