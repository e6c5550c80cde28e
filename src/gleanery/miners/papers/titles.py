"""Where an entry's title starts and ends, and whether it can be one."""

import re
from itertools import takewhile

from gleanery.core.folding import fold
from gleanery.miners.papers import conventions as words
from gleanery.miners.papers.conventions import Span
from gleanery.miners.papers.segmentation import Entry
from gleanery.miners.papers.tokens import BREAK

MOST_WORDS = 36
"""Of a title. One that is cut short with "…" has half as many, or else it is a summary."""

_REMARK = re.compile(r" \[[^][]*\]?$")
"""Square brackets after a title hold the words of whoever cites it."""
_NO_TITLES = words.WORDS["month"] | words.WORDS["label"]
_PAIRS = (("“", "”"), ("(", ")"), ("»", "«"), ("«", "»"), ("„", "“"), ('"', '"'))


def span(entry: Entry, text: str) -> Span:
    """In the text of its page."""
    return _trimmed(text, *_with_its_tag(entry))


def _trimmed(text: str, start: int, end: int) -> Span:
    """Without closing signs, and with both of a pair of quotes or brackets."""
    if not text.endswith("...", start, end):
        end = start + len(text[start:end].rstrip(" .,;:"))
        end += bool(re.fullmatch(r"\.[A-Z]\.", text[max(end - 2, 0) : end + 1]))
    for opening, closing in _PAIRS:
        title = text[start:end]
        spare = title.count(opening) - title.count(closing) or title.count('"') % 2
        if spare and text[end : end + 1] == closing and opening in title:
            end += 1
        elif title[:1] == opening and title.count(closing) == (opening == closing):
            start += 1
        elif spare and text[start - 1 : start] == opening and closing in title:
            start -= 1
    if remark := _REMARK.search(text, start + 4, end):
        end = remark.start()
    return start, end + (text[end : end + 1] in ("?", "!"))


def is_possible(text: str) -> bool:
    if all(word in _NO_TITLES or word.isdigit() for word in fold(text).split()):
        return False
    most = MOST_WORDS // 2 if text.endswith(("…", "...")) else MOST_WORDS
    return text.count(" ") < most and 2 * sum(map(str.isalpha, text)) > max(len(text), 6)


def _with_its_tag(entry: Entry) -> Span:
    """Its title, with the last few words of the tag that it starts, if no sign parts them."""
    (start, end), title = entry.title, entry.fields["title"][0]
    following = entry.run.tokens[title.stop]
    tag = next((e for e in following.inline if e.start == start and e.end - end < 25), None)
    named = (entry.span(each)[0] for each in entry.fields.get("author", ()))
    goes_on = following.text.isalpha() and "with" not in following.classes
    if tag and goes_on and not any(end < at < tag.end for at in named):
        return start, tag.end
    return start, end


def is_in_prose(entry: Entry) -> bool:
    """Whether running text leads up to its title or its authors."""
    tokens, first = entry.run.tokens, entry.fields.get("author", ())[:1]
    start = min(span.start for span in (*entry.fields["title"], *first))
    before = takewhile(lambda at: tokens[at].form != BREAK, range(start - 1, 0, -1))
    return sum(tokens[at].text.islower() for at in before) > 8
