"""One table as a pandas data frame."""

from typing import TYPE_CHECKING

from gleanery.core.errors import GleaneryError
from gleanery.export.flat import Grid
from gleanery.export.text import encodable

if TYPE_CHECKING:
    import pandas


def build(grid: Grid) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError as error:
        raise GleaneryError(
            "A data frame needs pandas, which is not installed. Run `pip install pandas`."
        ) from error
    return pandas.DataFrame(
        {
            encodable(series.name): pandas.Series(
                [encodable(cell) if isinstance(cell, str) else cell for cell in series.cells],
                dtype="float64" if series.type == "number" else None,
            )
            for series in grid.columns
        }
    )
