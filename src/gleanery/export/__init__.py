"""Results as files: spreadsheets, reports, bibliographies, graphs and RDF.

To add a format, write a function from a `Content` to text or bytes, as in `csv.py`. Add it to
`Format` and `FORMATS` in `formats.py`, and give it a hint in `ui/static/js/exporting.js`. Have
`formats/own_exports.py` recognise its files, so that `add` skips them, and name a library that
reads it back in `tests/export/test_every_format.py`.
"""
