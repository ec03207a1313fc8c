"""One test for every kind of store."""

import json
import secrets
import time
from contextlib import closing

from .database import Database, Row
from .interface import Store
from .opening import Place, database_for

_TEXT = json.dumps(
    {"name": "Zoë 👩\u200d🚀 'quoted' ? %s \\ \n", "long": "x" * 100_000}, ensure_ascii=False
)


def check_store(store: Place | Store) -> None:
    """Test that a store does what the server relies on. Give it one made for the purpose.

    It cannot tell whether what is stored would survive a power cut.

    Raises:
        AssertionError: with what the store does wrong.
    """
    with closing(database_for(store)) as database:
        for check in (_reads_back, _refuses_a_used_number, _keeps_all_or_none, _knows_what_runs):
            check(database, secrets.token_hex(12), secrets.token_hex(12))


def _reads_back(database: Database, one: str, other: str) -> None:
    _expect(_read(database, one) == [], "an unknown table must read as no entries")
    texts = [_TEXT, *(f'{{"n": {number}}}' for number in range(1, 12))]
    database.append([_row(one, 0, texts[0]), _row(other, 0)])
    for number, text in enumerate(texts[1:], 1):
        database.append([_row(one, number, text)])
    _expect(_read(database, one) == texts, "entries must come back unchanged, in order of number")
    _expect(_read(database, other) == ["{}"], "each table must have only its own entries")
    _expect(list(database.read(one, 10).entries) == texts[10:], "reading on must skip the known")


def _refuses_a_used_number(database: Database, one: str, other: str) -> None:
    database.append([_row(one, 0)])
    database.append([_row(one, 1)])
    for number in (0, 1):
        refused = _is_refused(database, [_row(one, number, "[]")])
        _expect(refused, "append must raise for a number that the table has already")
    _expect(_read(database, one) == ["{}", "{}"], "a refused entry must change nothing")
    database.append([_row(one, 2)])


def _keeps_all_or_none(database: Database, one: str, other: str) -> None:
    database.append([_row(one, 0)])
    _is_refused(database, [_row(other, 0), _row(one, 0)])
    _expect(_read(database, other) == [], "an append that raises must keep none of its entries")


def _knows_what_runs(database: Database, one: str, other: str) -> None:
    database.append([_row(one, 0, running=True), _row(other, 0)])
    database.append([_row(one, 1), _row(other, 1, running=True)])
    running = {one, other} & database.due(time.time(), 0).keys()
    _expect(running == {other}, "running must go by each table's last entry")


def _row(table: str, number: int, data: str = "{}", running: bool = False) -> Row:
    return Row(table, number, data, time.time(), 1.0 if running else None, None, None)


def _read(database: Database, table: str) -> list[str]:
    return list(database.read(table, 0).entries)


def _is_refused(database: Database, rows: list[Row]) -> bool:
    try:
        database.append(rows)
    except Exception:
        return True
    return False


def _expect(holds: bool, rule: str) -> None:
    if not holds:
        raise AssertionError(rule)
