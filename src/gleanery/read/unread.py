"""Why a file of a kind that has no reader is skipped."""

from gleanery.read.source import Source

NO_PROSE = "images, scripts, styles, fonts, sound and video have no prose to read"

_ASSETS = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp", ".heic"),
    *(".tif", ".tiff", ".js", ".mjs", ".map", ".wasm", ".css", ".woff", ".woff2", ".ttf"),
    *(".otf", ".eot", ".mp3", ".m4a", ".wav", ".ogg", ".mp4", ".webm", ".mov", ".avi"),
)
_REMEDIES = {
    **dict.fromkeys((".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub"), "save it as text"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".parquet"), "save it as CSV"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".zst"), "unpack it"),
}
_ANY_REMEDY = "convert or rename it to .txt, .md, .jsonl, .csv or .html"


def why_unread(source: Source) -> str:
    extension = source.extension
    if extension in _ASSETS or (extension not in _REMEDIES and _serves_a_page(source)):
        return NO_PROSE
    kind = f"{extension} files" if extension else "files with no extension"
    return f"{kind} are not read: {_REMEDIES.get(extension, _ANY_REMEDY)} first"


def _serves_a_page(source: Source) -> bool:
    """A browser saves a page's parts in `NAME_files`, under names such as `app.js.download`."""
    folder = source.path.parent
    page = folder.name.removesuffix("_files")
    return page != folder.name and any(
        folder.with_name(page + extension).is_file() for extension in (".html", ".htm")
    )
