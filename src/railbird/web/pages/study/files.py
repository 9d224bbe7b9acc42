"""Whatever the Study page shows can be had as a table or as a picture."""

from typing import Any, Literal, get_args

from fastapi import Response

from railbird.export.plots import Plot
from railbird.export.table import Table
from railbird.web.downloads import PlotFormat, TableFormat, download

Format = Literal[TableFormat, PlotFormat]
FILE: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"description": "The file", "content": {"application/octet-stream": {}}}},
}
"""How a route that answers with a file is declared."""


def table_or_picture(name: str, ending: Format, table: Table, picture: Plot) -> Response:
    return download(f"{name}.{ending}", picture.save if ending in get_args(PlotFormat) else table.save)
