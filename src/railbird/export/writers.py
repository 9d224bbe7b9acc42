"""Streaming batches of rows into a file, in memory that does not grow with their number."""

import codecs
import io
import math
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from railbird.errors import InputError
from railbird.export.files import TABLE_ENDINGS, PathLike, check_destination, replacing

SHEET_ROWS = 1_048_575
"""What a worksheet holds below its header."""
_CELL_CHARACTERS = 32_767
_FIRST_ROUNDED = 10**15  # a spreadsheet keeps 15 digits
# A spreadsheet runs a CSV cell that starts like this as a formula, quoted or not.
_FORMULA_START = r"^([=+\-@\t\r])"

Batch = Any


@contextmanager
def table_writer(path: PathLike, rows: int) -> Iterator[Callable[[Batch], None]]:
    """A function that appends Arrow record batches, of which there will be at most `rows` rows in all."""
    ending = check_destination(path, TABLE_ENDINGS)
    if ending == ".xlsx" and rows > SHEET_ROWS:
        raise InputError(
            f"cannot save {str(path)!r}: a worksheet holds {SHEET_ROWS:,} rows and this table has {rows:,}; "
            "save it as .parquet or .csv"
        )
    kind = {".csv": _Csv, ".xlsx": _Workbook, ".parquet": _Parquet}[ending]
    with replacing(path) as draft, draft.open("wb") as file:
        writer = kind(file)
        try:
            yield writer.write
            writer.finish()
        finally:
            writer.release()


class _Writer:
    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        self.started = False

    def write(self, batch: Batch) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """After the last batch."""

    def release(self) -> None:
        """At the end, and after a failure too. It leaves nothing that would fail again as it is collected."""


class _Csv(_Writer):
    def write(self, batch: Batch) -> None:
        import pyarrow.csv

        if not self.started:
            self.file.write(codecs.BOM_UTF8)  # without it Excel takes the file for a local code page
        names = _defused(pyarrow.array(batch.schema.names, pyarrow.string())).to_pylist()
        safe = pyarrow.record_batch([_defused(column) for column in batch.columns], names)
        pyarrow.csv.write_csv(safe, self.file, pyarrow.csv.WriteOptions(include_header=not self.started))
        self.started = True


def _defused(column: Any) -> Any:
    import pyarrow.compute

    if pyarrow.types.is_dictionary(column.type):
        return pyarrow.DictionaryArray.from_arrays(column.indices, _defused(column.dictionary))
    if pyarrow.types.is_string(column.type) or pyarrow.types.is_large_string(column.type):
        return pyarrow.compute.replace_substring_regex(column, _FORMULA_START, r"'\1")
    return column


class _Parquet(_Writer):
    def write(self, batch: Batch) -> None:
        import pyarrow.parquet

        if not self.started:
            self.writer = pyarrow.parquet.ParquetWriter(self.file, batch.schema, compression="zstd")
            self.started = True
        self.writer.write_batch(batch)

    def finish(self) -> None:
        if self.started:
            self.writer.close()

    def release(self) -> None:
        with suppress(OSError):
            self.finish()


class _Workbook(_Writer):
    """The rows wait in a temporary folder, and only their compressed archive is held in memory."""

    def __init__(self, file: BinaryIO) -> None:
        import xlsxwriter

        super().__init__(file)
        self.archive, self.scratch = io.BytesIO(), TemporaryDirectory(ignore_cleanup_errors=True)
        options = {"constant_memory": True, "use_zip64": True, "tmpdir": self.scratch.name}
        self.book = xlsxwriter.Workbook(self.archive, options)
        self.sheet = self.book.add_worksheet()
        self.row = 0

    def write(self, batch: Batch) -> None:
        columns = [column.to_pylist() for column in batch.columns]
        if not self.started:
            self._write_header(batch.schema.names, columns)
        sheet = self.sheet
        for values in zip(*columns, strict=True):
            self.row += 1
            for place, value in enumerate(values):
                if isinstance(value, bool):
                    sheet.write_boolean(self.row, place, value)
                elif _is_kept_as_number(value):
                    sheet.write_number(self.row, place, value)
                elif value is not None and self._write_text(place, str(value)):
                    raise InputError(
                        f"row {self.row}: a worksheet's cell holds {_CELL_CHARACTERS:,} characters"
                    )

    def _write_text(self, place: int, text: str, *style: Any) -> int:
        """Not 0 if the text is too long."""
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own XML
            return int(self.sheet.write_rich_string(self.row, place, text[0], text[1], text[2:], *style))
        return int(self.sheet.write_string(self.row, place, text, *style))

    def _write_header(self, names: list[str], columns: list[list[Any]]) -> None:
        bold = self.book.add_format({"bold": True, "bottom": 1})
        for place, (name, values) in enumerate(zip(names, columns, strict=True)):
            longest = max((len(value) for value in values[:200] if isinstance(value, str)), default=0)
            self.sheet.set_column(place, place, min(max(len(name), longest, 9) + 3, 50))
            self._write_text(place, name, bold)
        self.sheet.freeze_panes(1, 0)
        self.started = True

    def finish(self) -> None:
        from xlsxwriter.exceptions import FileCreateError

        try:
            self.book.close()
        except FileCreateError as error:
            cause: OSError = error.args[0]
            traceback.clear_frames(cause.__traceback__)  # they hold the archive open
            raise cause from None
        self.file.write(self.archive.getbuffer())

    def release(self) -> None:
        with suppress(OSError):
            self.sheet.row_data_fh.close()
        self.scratch.cleanup()


def _is_kept_as_number(value: object) -> bool:
    if isinstance(value, int):
        return abs(value) < _FIRST_ROUNDED
    return isinstance(value, float) and math.isfinite(value)
