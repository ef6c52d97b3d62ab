# SPDX-License-Identifier: MIT
"""Takes sequences and tables in the forms that Python's libraries hold them in."""
import os
from collections.abc import Hashable, Iterable, Mapping, Sequence, Sized
from typing import Any

import pandas as pd

File = str | os.PathLike[str]
Sequences = File | Iterable[Any]
Table = File | Mapping[Any, Any] | Iterable[Any]


def file_name(path: File) -> str:
    return os.path.expanduser(path)


def _bases_of(item: Any) -> str:
    sequence = getattr(item, "seq", item)
    if not isinstance(sequence, Sized):  # Or NaN would pass for the bases N, A and N.
        raise TypeError(f"{sequence!r} is not a sequence")
    return sequence.decode() if isinstance(sequence, bytes) else str(sequence)


def _labels_and_values(items: Iterable[Any]) -> tuple[Sequence[Hashable] | None, tuple[Any, ...]]:
    if isinstance(items, pd.DataFrame):
        raise TypeError("give one column of the data frame")
    if isinstance(items, (Mapping, pd.Series)):
        return list(items.keys()), tuple(items.values() if isinstance(items, Mapping) else items)
    return None, tuple(items)


def ids_and_bases(given: Iterable[Any], id_field: str = "id") -> tuple[Sequence[Hashable], tuple[str, ...]]:
    """The ids are the keys, the index or the records' own, and otherwise the positions."""
    ids, items = _labels_and_values(given)
    if set(map(type, items)) <= {str}:
        return ids or range(len(items)), items
    return ids or [getattr(item, id_field, i) for i, item in enumerate(items)], tuple(map(_bases_of, items))


def reference_source(sequences: Sequences, has_taxonomy: bool) -> str | list[tuple[str, str]]:
    if isinstance(sequences, (str, os.PathLike)):
        return file_name(sequences)
    headers, bases = ids_and_bases(sequences, "id" if has_taxonomy else "description")
    return list(zip(map(str, headers), bases))


def table_source(table: Table, ids: Sequence[str] = ()) -> str | list[tuple[str, str]]:
    """A plain list has a value for each of `ids`."""
    if isinstance(table, (str, os.PathLike)):
        return file_name(table)
    keys, values = _labels_and_values(table)
    if keys is None and len(values) != len(ids):
        raise ValueError("give a dict or a Series; a list will do only for a lineage for each sequence")
    cells = map(str, pd.Series(values, dtype=object).mask(pd.isna, ""))
    return list(zip(map(str, keys or ids), cells))
