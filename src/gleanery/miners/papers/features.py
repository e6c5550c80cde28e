"""What the model of references sees of a token: itself, its phrase, its line and its tags."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, takewhile

from gleanery.core.pages import Element
from gleanery.miners.looping.repeats import style
from gleanery.miners.papers.chunks import Chunk, distance
from gleanery.miners.papers.tokens import BREAK, Token

SIGNS = frozenset([*"\"'-|*.,?[]:;()/&", "...", "sign", BREAK])
_NAMING = frozenset(["I.", "I", "II", "CAPS", "Given", "Either", "Other", "Word", "WORD", "Of"])
_SMALL = frozenset(["of", "word", "other"])
_NUMBERS = frozenset(["year", "years", "range", "d2", "d3", "d4", "decimal", "doi", "url"])
_PLACES = frozenset(["venue", "publisher", "report"])
_TAGS = {"a": "a", "b": "b", "strong": "b", "i": "i", "em": "i", "cite": "i", "sup": "sup"}
_BLOCKS = {"td": "td", "th": "td", "li": "li", "dt": "dt", "dd": "dd", "summary": "dt"}
_BLOCKS |= {f"h{level}": "h" if level > 1 else "h1" for level in range(1, 7)}
_HINTS = re.compile(r"title|author|abstract|badge|venue|journal")


def features(lines: Sequence[Sequence[Token]]) -> list[list[str]]:
    """For each token of these chunks, and for the break after the last."""
    phrases = [{p: _kind(line[p.start : p.stop]) for p in _phrases(line)} for line in lines]
    gists = ["none", "none", *map(_gist, lines, phrases), "none", "none"]
    chunks = [line[0].chunk for line in lines]
    gaps = [(0, False), *(distance(*pair) for pair in pairwise(chunks)), (0, False)]
    found = []
    for at, line in enumerate(lines):
        above = lines[at - 1] if at else ()
        found.append(_break(above, line, gists[at : at + 4], gaps[max(at - 1, 0) : at + 2]))
        found += _inside(line, phrases[at], gists[at + 1 : at + 4])
    return [*found, [BREAK, "last"]]


def _break(
    above: Sequence[Token], below: Sequence[Token], gists: list[str], gaps: list[tuple[int, bool]]
) -> list[str]:
    chunk, first = below[0].chunk, below[min(1, len(below) - 1)]
    own = [BREAK, f"¶ below {gists[2]}", f"¶ opens {first.form} {_tag(first)}"]
    own += [f"¶ opens {name}" for name in first.classes]
    if not above:
        return [*own, "first"]
    before = above[0].chunk
    begun = list(takewhile(lambda each: each.start >= chunk.start, chunk.block.lineage()))
    kind = "br" if chunk.continues else _BLOCKS.get(begun[-1].tag, "block") if begun else "blank"
    kind = "tr" if begun and begun[-1].tag in ("tr", "table") else kind
    wider = " ".join(str((gaps[1] > gap) - (gaps[1] < gap)) if gap[0] else "" for gap in gaps[::2])
    coarse = [gist.partition(" ")[0] for gist in gists]
    return [
        *own,
        f"¶ {kind}",
        f"¶ wider {wider}",
        f"¶ {kind} wider {wider}",
        f"¶ wider {wider} {coarse[2]}",
        f"¶ {kind} {coarse[2]}",
        f"¶ {_block(before)} {_block(chunk)}",
        f"¶ above {gists[1]}",
        f"¶ pair {coarse[1]} {coarse[2]}",
        f"¶ next {coarse[2]} {coarse[3]}",
        f"¶ closes {above[-1].form}",
        f"¶ {kind} {coarse[1]} {coarse[2]} {_block(before)} {_block(chunk)}",
        f"¶ {kind} like {_look(above) == _look(below)}",
        f"¶ {kind} {min(len(begun), 3)} {bool(begun) and begun[-1].end > chunk.end}",
    ]


def _inside(
    line: Sequence[Token], kinded: dict[range, str], gists: list[str]
) -> Iterator[list[str]]:
    phrases, kinds = list(kinded), ["", *kinded.values(), "", ""]
    coarse = [kind.partition(" ")[0] for kind in kinds]
    begun = {phrase.start: number for number, phrase in enumerate(phrases, 1)}
    texts = list(accumulate(kind == "text" for kind in reversed(coarse)))[::-1]
    forms = [*(token.form for token in line), BREAK, BREAK]
    tags = [*map(_tag, line), ""]
    inline = [*(token.inline for token in line), ()]
    sentences = _sentences(line)
    chunk = line[0].chunk
    block, (above, gist, below) = _block(chunk), (each.partition(" ")[0] for each in gists)
    hinted = {each: _hints(each, chunk.block) for each in set(inline)}
    italic = max((at for at, tag in enumerate(tags) if "i" in tag), default=0)
    number, quoted, depth, last = 0, False, 0, -9
    order = _order(forms)
    for at, token in enumerate(line[1:], 1):
        form, before, after = token.form, forms[at - 1], forms[at + 1]
        number = begun.get(at, number)
        quoted ^= form == '"'
        depth = max(depth + (form in "([") - (before in ")]"), 0)
        own = [f"form {form}", f"before {before} {form}", f"after {form} {after}", *token.classes]
        own += [f"{name} before" for name in line[at - 1].classes]
        own += [f"{name} after" for each in line[at + 1 : at + 2] for name in each.classes]
        own += [f"in {tags[at]}", f"block {block}", f"line {gist} {block}", sentences[at]]
        if line[at - 1].end == token.start and at > 1:
            own.append(f"glued {form}")
        if quoted or depth:
            own.append(f"enclosed {quoted} {depth > 0} {form if form in SIGNS else ''}")
        if inline[at] != inline[at - 1]:
            edge = f"{tags[at - 1]}>{tags[at]}"
            own += [f"edge {edge} {before in SIGNS}", f"edge {edge} {block} {form in SIGNS}"]
            own += [f"edge {edge}", f"edge after {before}", f"edge at {form}"]
        if inline[at] != inline[at + 1]:
            own.append(f"ends {tags[at]} {form in SIGNS} {after == BREAK}")
        if before in SIGNS and at > 1:
            own += [f"past {forms[at - 2]} {before}"]
            own += [f"past {name} {before}" for name in line[at - 2].classes]
        if {before, form} & {"I.", "I", "II", ","}:
            own.append(f"order {order} {before} {form}")
        if "and" in token.classes or form == "&":
            last = at if coarse[number] in ("name", "initials") else -9
        elif at - last < 6 and (before in SIGNS or before == "I."):
            own.append(f"past the last {order} {before} {at - last}")
        own += hinted[token.inline]
        if at in begun:
            own += [
                f"opens {kinds[number]}",
                f"opens {before} {coarse[number]} {forms[phrases[number - 1].stop]}",
                f"opens among {coarse[number - 1]} {coarse[number]} {coarse[number + 1]}",
                f"opens after {coarse[number - 1]} {before} {coarse[number]}",
                f"opens texts {coarse[number]} {min(texts[number + 1], 2)} {min(number, 3)}",
                f"opens {sentences[at]} {before}",
                f"opens {tags[at]} {coarse[number]}",
                f"opens {block} {before} {forms[phrases[number - 1].stop]} {gist}",
                f"opens {form} {coarse[number]} {after}",
                *(f"opens {name} {form}" for name in token.classes),
            ]
        if number and at in phrases[number - 1]:
            own += [f"phrase {kinds[number]}", f"phrase {coarse[number]} {form}"]
        else:
            held = bool(inline[at]) and inline[at][-1:] == inline[at + 1][-1:]
            own += [
                f"{form} between {coarse[number]} {coarse[number + 1]}",
                f"{form} until {coarse[number + 1]} {coarse[number + 2]}",
                f"{form} then {after} {forms[at + 2]}",
                f"{form} then {sentences[min(at + 1, len(line) - 1)]}",
                f"{form} held {held and tags[at]} {italic > at + 2}",
                f"{form} in {block} {gist} {below}",
            ]
        if at == 1:
            own += [
                f"starts {gists[1]}",
                f"starts {block} {tags[at]}",
                f"beside {above} {gist} {below}",
            ]
            own += [f"starts {block} {below}", f"starts {gist} {form}"]
        yield own


def _order(forms: Sequence[str]) -> str:
    """How the first name with initials is written."""
    at = next((at for at, form in enumerate(forms[:12]) if form in ("I.", "I", "II")), 0)
    if not at:
        first = next((at for at, form in enumerate(forms) if form in _NAMING), 0)
        return "inverted" if forms[first + 1] == "," else "spelled"
    if forms[at - 1] == ",":
        return "comma"
    return "last" if forms[at - 1] in _NAMING else "first"


def _phrases(line: Sequence[Token]) -> list[range]:
    """The runs of words that no sign, "and" or change from words to numbers parts."""

    def key(at: int) -> object:
        token = line[at]
        if token.form in SIGNS or ("and" in token.classes and token.form == "of"):
            return None
        return token.form in _NUMBERS, token.inline[-1:]

    runs = (list(run) for kind, run in groupby(range(len(line)), key) if kind)
    return [range(run[0], run[-1] + 1) for run in runs]


def _kind(phrase: Sequence[Token]) -> str:
    """What a phrase looks like: a first word for the kind, and more for its details."""
    forms = [token.form for token in phrase]
    classes = {name for token in phrase for name in token.classes}
    if forms[0] in _NUMBERS:
        return f"{'year' if 'year' in forms else 'number'} {forms[0]}"
    size = min(len(forms), 4) + (len(forms) > 6) + (len(forms) > 14)
    spelled = [t.form for t in phrase if not ("particle" in t.classes and t.form != "I.")]
    if place := classes & _PLACES:
        return f"venue {min(place)} {size} {'word' in forms}"
    if (
        len(forms) < 4
        and {"II", "CAPS", "MiXed", "dated"}.issuperset(forms[-1:])
        and (not forms[1:] or phrase[0].form == "Of")
    ):
        return f"acronym {forms[-1]}"
    if all("label" in token.classes or token.form == "of" for token in phrase):
        return "label"
    if spelled and len(spelled) < 6 and _NAMING.issuperset(spelled):
        marked = next((form for form in ("I.", "Given", "I", "Either", "II") if form in forms), "")
        common = sum(form in ("Word", "WORD", "Of") for form in spelled)
        kind = "name" if marked and common < 2 and size > 1 else "capitals"
        if spelled == ["I."] * len(spelled):
            kind = "initials"
        return f"{kind} {marked} {size} {min(common, 2)}"
    cue = min(classes & {"career", "institution", "editor", "note", "state", "likely"}, default="")
    return f"{'text' if size > 2 else 'short'} {size} {not _SMALL.isdisjoint(forms)} {cue}"


def _sentences(line: Sequence[Token]) -> list[str]:
    """For each token, what the words between the full stops or quotes around it hold."""
    cuts = [at + 1 for at, token in enumerate(line) if token.form in ('"', ".", "?", "|")]
    found = []
    for start, end in pairwise([0, *cuts, len(line)]):
        own = line[start:end]
        placed = any(not _PLACES.isdisjoint(token.classes) for token in own)
        counted = any(token.form in _NUMBERS for token in own)
        small = sum(token.form in ("word", "other") for token in own)
        last = end >= len(line) - 1
        found += [f"sentence {placed:d}{counted:d}{last:d} {min(small, 2)}"] * len(own)
    return found


def _gist(line: Sequence[Token], phrases: dict[range, str]) -> str:
    """What a whole chunk looks like: a first word for the kind, and more for its details."""
    kinds = [kind.partition(" ")[0] for kind in phrases.values()]
    names = kinds.count("name") + kinds.count("initials")
    dated = any(token.form in ("year", "dated") for token in line)
    small = sum(token.form in _SMALL for token in line)
    if small > 26 or (small > 12 and line[-1].form == "..."):
        kind = "prose"
    elif names and "text" in kinds:
        kind = "mixed"
    elif names:
        kind = "names"
    elif "venue" in kinds or dated:
        kind = "details" if len(line) > 2 else "year"
    else:
        kind = next((each for each in ("text", "label", "acronym") if each in kinds), "short")
    cued = any("career" in token.classes for token in line)
    return f"{kind} {dated:d}{'venue' in kinds:d}{cued:d} {min(names, 2)} {len(line).bit_length()}"


def _tag(token: Token) -> str:
    if not token.inline:
        return ""
    return "+".join(sorted({_TAGS.get(e.tag, "") for e in token.inline} - {""})) or "span"


def _look(line: Sequence[Token]) -> tuple[str, ...]:
    return style(line[0].chunk.block), *(_tag(token) for token in line[1:2])


def _block(chunk: Chunk) -> str:
    return _BLOCKS.get(chunk.block.tag, "p")


def _hints(inline: Sequence[Element], block: Element) -> list[str]:
    """What the nearest telling class says that the text is."""
    named = (_HINTS.search(e.attributes.get("class", "")) for e in (*inline, block) if e.attributes)
    return [f"class {found[0]}" for found in filter(None, named)][:1]
