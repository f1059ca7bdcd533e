"""Read torch's saved weights without torch, a tensor at a time, and run none of the file's code."""

import math
import pickle
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, NamedTuple
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_FLOAT = np.dtype("<f4")


class _Tensor(NamedTuple):
    storage: str
    offset: int
    shape: tuple[int, ...]


def _tensor(
    storage: str, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: object
) -> _Tensor:
    if strides != tuple(math.prod(shape[axis + 1 :]) for axis in range(len(shape))):
        raise pickle.UnpicklingError("a tensor is not stored row by row")
    return _Tensor(storage, offset, shape)


class _IndexReader(pickle.Unpickler):
    """A pickle can call only what `find_class` hands it."""

    def find_class(self, module: str, name: str) -> Any:
        match module, name:
            case "collections", "OrderedDict":
                return OrderedDict
            case "torch._utils", "_rebuild_tensor_v2":
                return _tensor
            case "torch", "FloatStorage":
                return None
        raise pickle.UnpicklingError(f"the weights ask for {module}.{name}")

    def persistent_load(self, reference: Any) -> Any:
        _, _, storage, _, _ = reference
        return storage


class Checkpoint:
    def __init__(self, archive: ZipFile, prefix: str = "") -> None:
        self._archive, self._prefix = archive, prefix
        with archive.open("archive/data.pkl") as index:
            self._tensors: dict[str, _Tensor] = _IndexReader(index).load()

    def shape(self, name: str) -> tuple[int, ...]:
        return self._tensors[self._prefix + name].shape

    def __getitem__(self, name: str) -> Floats:
        (whole,) = self.blocks(name, rows=self.shape(name)[0])
        return whole

    def blocks(self, name: str, rows: int) -> Iterator[Floats]:
        storage, offset, (length, *row_shape) = self._tensors[self._prefix + name]
        row_bytes = math.prod(row_shape) * _FLOAT.itemsize
        with self._archive.open(f"archive/data/{storage}") as file:
            file.seek(offset * _FLOAT.itemsize)
            for start in range(0, length, rows):
                data = file.read(min(rows, length - start) * row_bytes)
                yield np.frombuffer(data, _FLOAT).reshape(-1, *row_shape)
