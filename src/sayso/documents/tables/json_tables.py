"""JSON and JSON Lines as tables. Numbers keep every digit, as they are never floats."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents import typed
from sayso.documents.formats import JSON_LINES
from sayso.documents.model import Source
from sayso.documents.sheets.address import MAX_COLUMNS
from sayso.documents.tables.delimited import text_encoding, text_lines, too_wide
from sayso.documents.tables.model import DataTable, NumberedRow, tidy

_MAX_DEPTH = 20  # of objects whose keys become columns
_NUMBER = typed.typed_as(typed.NUMBER)
_DECODER = json.JSONDecoder(parse_float=_NUMBER, parse_int=_NUMBER, parse_constant=_NUMBER)
_FORMS = {str: typed.TEXT, bool: typed.BOOLEAN, list: typed.LIST, dict: typed.OBJECT}


def json_tables(source: Source) -> Iterator[DataTable]:
    """A list of records, an object that holds such lists, or a record on each line."""
    for table in typed_json_tables(source):
        table.rows = ((number, [*map(str, cells)]) for number, cells in table.rows)
        yield table


def typed_json_tables(source: Source) -> Iterator[DataTable]:
    """With each value that is not a string as a `Typed`."""
    lines = enumerate(text_lines(source, text_encoding(source)), 1)
    filled = ((number, line) for number, line in lines if not line.isspace())
    start = [line for line in (next(filled, None), next(filled, None)) if line]
    if len(start) == 2 and start[1][1].lstrip()[0] in "{[" and _is_whole(start[0][1]):
        parsed = ((number, _parse(line, source, number)) for number, line in chain(start, filled))
        yield _table(parsed, source, "", "line")
    elif start:
        value = _parse("".join(text_lines(source, text_encoding(source))), source, 1)
        by_line = source.name.lower().endswith(JSON_LINES)
        lists = [] if by_line and isinstance(value, dict) else list(_lists(value, "", 0))
        for name, items in lists:
            yield _table(enumerate(items, 1), source, name, "record")
        if not lists and isinstance(value, dict):
            yield _table([(start[0][0], value)], source, "", "line")


def _is_whole(line: str) -> bool:
    try:
        _DECODER.decode(line)
    except (ValueError, RecursionError):
        return False
    return True


def _parse(text: str, source: Source, first_line: int) -> Any:
    try:
        return _DECODER.decode(text.rstrip())
    except json.JSONDecodeError as error:
        place = f"{source.name}:{first_line + error.lineno - 1}"
        message = tr(
            f"Not valid JSON: {error.msg}", f"JSON 문법이 틀렸습니다 ({error.colno}번째 글자)."
        )
        raise _unreadable(message, place) from error
    except RecursionError as error:
        message = tr("The JSON is nested too deeply.", "JSON의 중첩이 너무 깊습니다.")
        raise _unreadable(message, source.name) from error


def _lists(value: Any, name: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list) and (not name or any(isinstance(v, dict | list) for v in value)):
        yield name, value
    elif isinstance(value, dict) and depth < _MAX_DEPTH:
        for key, inner in value.items():
            yield from _lists(inner, f"{name}.{key}" if name else key, depth + 1)


def _table(items: Iterable[tuple[int, Any]], source: Source, name: str, unit: str) -> DataTable:
    """Among lists, the first one has the names. A column is any key that any record has."""
    positions: dict[str, int] = {}
    keys: list[str] | None = None
    rows: list[NumberedRow] = []
    for number, item in items:
        if isinstance(item, list) and keys is None:
            keys = [_text(key) for key in item]
            positions |= {key: at for at, key in enumerate(dict.fromkeys([*positions, *keys]))}
            continue
        record = dict(zip(keys or (), item, strict=False)) if isinstance(item, list) else item
        cells = [""] * len(positions)
        for key, text in _flat(record if isinstance(record, dict) else {"value": record}, "", 0):
            if (at := positions.setdefault(key, len(positions))) == len(cells):
                cells.append("")
            cells[at] = text
        if len(positions) > MAX_COLUMNS:
            raise too_wide(source)
        rows.append((number, cells))
    padded = ((n, [*cells, *[""] * (len(positions) - len(cells))]) for n, cells in rows)
    return DataTable(header=[*map(tidy, positions)], rows=padded, name=name, counted_in=unit)


def _flat(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if value and isinstance(value, str):
            yield prefix + key, value
        elif value and isinstance(value, dict) and depth < _MAX_DEPTH:
            yield from _flat(value, f"{prefix}{key}.", depth + 1)
        else:
            yield prefix + key, _text(value)


def _text(value: Any) -> str:
    if value and isinstance(value, str):
        return value
    text = _as_json(value) if value or value is False else ""
    return typed.typed_as(_FORMS.get(type(value), typed.NULL))(text)


def _as_json(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_json, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_as_json(k)}: {_as_json(v)}' for k, v in value.items())}}}"
    return value if isinstance(value, _NUMBER) else json.dumps(value, ensure_ascii=False)


def _unreadable(message: str, place: str) -> InputError:
    suggestion = tr(
        'A table in JSON is a list of records, such as [{"id": 1}], or one record on each line.',
        'JSON 표는 [{"id": 1}] 같은 레코드의 목록이거나, 한 줄에 레코드 하나여야 합니다.',
    )
    return InputError(message, suggestion, location=place)
