"""Files to documents. Every input ends as a `Record` or as a `Problem` that gives the reason.

To add a format:

- Write a generator from a `Source` and `FieldNames` to `Record`s; `text.py` is the smallest. Raise
  `Refusal` with the cause and the remedy if the file can't be read, and yield a `Problem` for one
  bad line.
- Add it to `_FORMATS` in `dispatch.py`. It runs in a child process with limits on time and memory,
  unless it has `guarded=False`. Set `streamed=True` if it never holds the whole file.
- Put its other extensions and its signature in `kinds.py`, and take it out of `unread.py`.

Folders, compression, archives, attachments, remote files and uploads then work for it.
"""
