"""spaCy's `en_core_web_trf`, in int8 on ONNX Runtime.

Importing the package loads neither, so that reading a store stays quick.
"""
