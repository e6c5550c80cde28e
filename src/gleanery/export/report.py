"""One self-contained HTML page."""

from gleanery.export import html
from gleanery.export.answer import Answer
from gleanery.read.own_exports import GENERATOR


def page(answer: Answer) -> str:
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">{GENERATOR}'
        f"<title>{html.text(answer.title)}</title></head>\n"
        f"<body>\n{html.fragment(answer)}\n</body></html>\n"
    )
