import csv
import os
import subprocess
import sys

import openpyxl
import pyarrow.parquet
import pytest

from railbird import InputError
from railbird.export import Table
from railbird.export.writers import SHEET_ROWS, table_writer

NAMES = ["=1+1", "+1", "-x", "@SUM(A1)", 'Žofie, "Z"\n雪', "22", "https://example.org"]
TABLE = Table(("name", "count", "share", "gap", "flag"), tuple((name, -3, 0.1, None, True) for name in NAMES))


def test_a_workbook_has_numbers_as_numbers_text_as_text_and_a_frozen_header(tmp_path):
    TABLE.save(tmp_path / "table.XLSX")
    (tmp_path / "table.XLSX").rename(tmp_path / "table.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "table.xlsx").active
    assert list(sheet.values) == [TABLE.columns, *TABLE.rows]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["A"]} == {("s", None)}
    assert sheet.freeze_panes == "A2"


def test_parquet_keeps_every_value(tmp_path):
    TABLE.save(tmp_path / "table.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "table.parquet").to_pylist() == TABLE.records()


def test_csv_text_cannot_become_a_formula(tmp_path):
    TABLE.save(tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == list(TABLE.columns)
    assert [row[0] for row in rows] == ["'=1+1", "'+1", "'-x", "'@SUM(A1)", *NAMES[4:]]
    assert rows[0][1:] == ["-3", "0.1", "", "true"]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
def test_a_failure_leaves_the_old_file(tmp_path, ending):
    path = tmp_path / f"old.{ending}"
    path.write_text("precious")
    with pytest.raises(ZeroDivisionError), table_writer(path, 2) as write:
        write(pyarrow.record_batch({"x": [1]}))
        raise ZeroDivisionError
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "precious")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("table.xls", "must end in .csv, .xlsx or .parquet"),
        ("no/table.csv", "no folder"),
        ("x" * 300 + ".csv", "cannot save"),
    ],
)
def test_bad_destinations(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        TABLE.save(tmp_path / name)


def test_too_many_rows_for_a_sheet_are_refused_before_any_is_written(tmp_path):
    with (
        pytest.raises(InputError, match="holds 1,048,575 rows"),
        table_writer(tmp_path / "big.xlsx", SHEET_ROWS + 1),
    ):
        pass
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", ["xlsx", "csv", "parquet"])
@pytest.mark.parametrize("long", [10**15 + 1, -(2**63) + 1, 2**100 + 1])
def test_long_integers_keep_every_digit(tmp_path, ending, long):
    path = tmp_path / f"ids.{ending}"
    Table(("id",), ((long,), (None,), (10**15 - 1,))).save(path)
    if ending == "xlsx":
        assert openpyxl.load_workbook(path).active["A2"].value == str(long)
    elif ending == "csv":
        assert str(long) in path.read_text("utf-8-sig")
    else:
        assert int(pyarrow.parquet.read_table(path)["id"][0].as_py()) == long


FULL_DISK = """
import os, resource, sys
from railbird import InputError
from railbird.export import Table

table = Table(("text",), tuple((os.urandom(50).hex(),) for _ in range(2000)))
for limit in (100, 20_000, 90_000):
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
    for ending in ("csv", "xlsx", "parquet"):
        try:
            table.save(f"table.{ending}")
        except InputError as error:
            print(error)
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_gives_one_message_and_leaves_nothing(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-Bc", FULL_DISK], capture_output=True, text=True, cwd=tmp_path, env=environment
    )
    assert (done.stdout.count("cannot save"), done.stderr, list(tmp_path.iterdir())) == (9, "", [])
