"""The summary methods, one module each."""
