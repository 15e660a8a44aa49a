"""Dataclasses to JSON values and back, checking every type on the way in."""

import dataclasses
import types
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")
Reader = Callable[[Any], Any]


def to_json(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {field.name: to_json(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    return [to_json(item) for item in value] if isinstance(value, tuple) else value


def from_json(kind: type[T], value: Any) -> T:
    """Raises ValueError when the value does not fit."""
    result: T = _reader(kind)(value)  # type: ignore[arg-type]
    return result


@cache
def _reader(kind: Any) -> Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _record_reader(kind)
    if origin in (Union, types.UnionType):
        return _union_reader([_reader(option) for option in arguments])
    if origin is Literal:
        return lambda value: value if value in arguments else _refuse(value)
    if origin is tuple:
        return _tuple_reader(_reader(arguments[0]), None if arguments[-1] is ... else len(arguments))
    if origin is Mapping:
        read = _reader(arguments[1])
        return lambda value: {k: read(v) for k, v in value.items()} if type(value) is dict else _refuse(value)
    allowed = (int, float) if kind is float else (kind,)
    return lambda value: value if type(value) in allowed else _refuse(value)


def _record_reader(kind: type) -> Reader:
    readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}

    def read(value: Any) -> Any:
        try:
            return kind(**{name: readers[name](item) for name, item in value.items()})
        except (AttributeError, KeyError, TypeError):
            return _refuse(value)

    return read


def _tuple_reader(read_item: Reader, length: int | None) -> Reader:
    def read(value: Any) -> Any:
        fits = type(value) is list and length in (None, len(value))
        return tuple(map(read_item, value)) if fits else _refuse(value)

    return read


def _union_reader(readers: list[Reader]) -> Reader:
    def read(value: Any) -> Any:
        for reader in readers if value is not None else readers[::-1]:
            try:
                return reader(value)
            except ValueError:
                continue
        return _refuse(value)

    return read


def _refuse(value: Any) -> Any:
    raise ValueError(f"unexpected value {value!r:.60}")
