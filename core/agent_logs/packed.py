"""A list of records of numbers, at a fifth of the memory that objects would take."""

import struct
from collections.abc import Callable, Iterator
from itertools import starmap
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T", bound=Struct)


class Packed(Generic[T]):
    def __init__(self, record: Callable[..., T], layout: str) -> None:
        """`layout` has one of `struct`'s letters for each field."""
        self._record, self._layout = record, struct.Struct(f"={layout}")
        self._size = self._layout.size
        self._bytes = bytearray()

    def add(self, record: T) -> int:
        self._bytes += self._layout.pack(*astuple(record))
        return len(self._bytes) // self._size - 1

    def __len__(self) -> int:
        return len(self._bytes) // self._size

    def __getitem__(self, number: int) -> T:
        return self._record(*self._layout.unpack_from(self._bytes, number * self._size))

    def __setitem__(self, number: int, record: T) -> None:
        self._layout.pack_into(self._bytes, number * self._size, *astuple(record))

    def __iter__(self) -> Iterator[T]:
        return starmap(self._record, self._layout.iter_unpack(self._bytes))
