"""Invented papers with awkward titles and names, in the layouts of hand-made lab sites."""

import pytest

PI = "Ada van Quill"
PAPERS = [
    ("Sorting Pebbles by Their Shadows", ["Tomás Reed", PI], "SHORE"),
    ("12 Ways Limpets Fail at Timekeeping", ["Md. Tanvir Marsh", "Xiaolu Zhen", PI], "ICTide"),
    ("Is Less More? Kelp vs. Simple Baselines on Rock", ["Go Tanabe", "Will Page", PI], "SHORE"),
    ("$\\ell_1$-Regularized Dune Models", ["An Lu", "Corin R. Tidewell", "Da Eun No", PI], "T-SEA"),
    ("Teaching Crabs to Read Maps", ["Long Song", PI], "ECW"),
    ("Tidal Memory", ["Xiaolu Zhen", "Ravindu", "Tomás Reed", PI], "SHORE"),
    ("WrackNet 2.0: Beachcombing at 10× Lower Cost", [PI, "Yi He"], "ECW"),
    ("Lessons from the 2017 SAND Challenge on Dunes", ["Sofía de Marsh", PI], "ECW"),
    ("Don't Wade In! Robust Estuary Crossing", ["Tomás Reed", "Jean-Luc O'Finch", PI], "SHORE"),
    ('"Good Enough, Mostly": How Gulls Judge Chips', ["Xiaolu Zhen", PI], "ICTide"),
    ("kelpDB: A Store for Seaweed Surveys", [PI], "SHORE"),
    ("3D Shells from a Single Ripple", ["Sang Woo Bae", "Mary Beth Hall", PI], "T-SEA"),
    ("Can Waves Count? An Empirical Study", ["Yi He", "Bo Ma", PI], "ECW"),
    ("Learning to Swim with Soft Fins", ["Tomás Reed", "Xiaolu Zhen", PI], "ECW"),
]
FEW = slice(5)
LINKS = "[<a href=a.pdf>paper</a>] [<a href=c>code</a>]"
LAYOUTS = {
    "bracket badge": "<li>[{v}'{yy}] <b>{t}</b><br>{commas}<br>" + LINKS,
    "bold badge": "<li><b>[{v} {y}]</b> {t}<br>{commas}",
    "tag badge": "<li><span class=badge>{v} {y}</span> <a href=x>{t}</a><br>{anded}",
    "bare badge": "<h2>{y}</h2><li><span class=badge>{v}</span> <a href=x>{t}</a><br>{anded}",
    "round badge": "<li>({v}'{yy}) {anded}. {T} " + LINKS,
    "badge after": "<li><b>{t}</b> ({v} {y} Oral) " + LINKS + "<br>{commas}",
    "tag after": "<li><a href=x>{t}</a> <span>{v} {y}</span> <span>New!</span><br>{commas}",
    "summary": "<li><p>[{v} {y}] <a href=x>{t}</a></p><ul><li>{commas}†"
    "<li>TL;DR: We revisit {v} shores and find that sand is not enough.</ul></li>",
    "award above": "<div><div>{v} {y}</div><div><div>🏆 Honorable Mention</div><div>{t}</div>"
    "<div>{glued}</div><div><a>paper</a> <a>code</a></div></div></div>",
    "award between": "<p><b>{t}</b><br><font>Distinguished Artifact Award</font><br>{commas}<br>"
    "{v} {y}</p>",
    "award below": "<p>{t}<br>{commas}<br>Oral presentation (top 2%)<br>{v}, {y}</p>",
    "chips": "<div><h3>{t}</h3><div>{chips}</div><p>{v} {y}</p></div>",
    "superscripts": "<div><h3>{t}</h3><p>{raised}</p><p><sup>1</sup>Example University, "
    "<sup>2</sup>Tern Research</p><p>{v} {y}</p></div>",
    "lettered": "<li>{lettered}. {T} <i>{v}</i>, {y}.",
    "equal": "<li><b>{t}</b><br>{starred} (* equal contribution)<br>{v} {y}",
    "equal bare": "<li><b>{t}</b><br>{starred} *Equal contribution<br>{v} {y}",
    "alphabetical": "<li><b>{t}</b><br>(α-β) {commas}<br>{v} {y}",
    "native names": "<li>{t}<br>{native}<br>{v} {y}",
    "emoji": "<div><p>📄 <b>{t}</b></p><p>👥 {commas}</p><p>📍 {v} {y}</p></div>",
    "glued year": "<li>{commas}*. {T} {v}{y}, Long paper. (Rank A) " + LINKS,
    "hyphened year": "<li>{t}, {commas}, Accepted in {v}-{y}",
    "numbered": "<p>[C{yy}] {anded}*, “{t}”, {v}, Jun. {y}.</p>",
    "markdown": "<li><strong>{t}</strong>. {commas}. <em>{v} {y}</em>. " + LINKS,
    "plain": "<li>{anded}. {T} {v} {y}.",
    "plain title first": "<li>{T} {anded}. {v} {y}.",
    "plain years": "<div class=year>{y}</div><p>{anded}. {T} In <i>{v}</i>.</p>",
    "year column": "<div><div>{y}</div><div><div><h4>{t}</h4><p>{commas}</p><p>{v}</p></div></div>"
    "</div>",
    "label above": "<h2>{y}</h2><p class=label>{v}</p><h4>{t}</h4><p>{starred}✉<br>In {v}</p>",
    "flat badge above": "<p class=label>{v} {y}</p><h4>{t}</h4><p>{commas}</p>",
    "folded": "<details><summary><b>{t}</b> ({v} {y})</summary><p>{commas}</p>"
    "<p>We show that the shore has been misread, and we propose a new way to read it.</details>",
    "columns": "<h2>{y}</h2><table><tr><th>Venue<th>Paper<th>Links<tr><td>{v}"
    "<td><b>{t}</b><br>{anded}<td>" + LINKS + "</table>",
    "all cells": "<table><tr><th>Year<th>Title<th>Authors<th>Venue<th>Software"
    "<tr><td>{y}<td>{t}<td>{commas}<td>{v}<td>" + LINKS + "</table>",
    "venue cells": "<table><tr><td>{y}<td>{v}<td><a href=x>{t}</a><td>{commas}</table>",
    "keywords": "<div><h3>{t}</h3><p>{commas}</p><p>Keywords: Wet Sand, Cold Water</p>"
    "<p>{v} {y}</p><p>Media coverage: Shore Weekly, Tern Post</p></div>",
    "links first": "<li>" + LINKS + " {t}<br>{commas}<br>{v} {y}",
    "links between": "<li><b>{t}</b><br>" + LINKS + "<br>{commas}<br>{v} {y}",
    "links after title": "<li>{t} " + LINKS + "<br>{commas}<br>{v} {y}",
    "odd links": "<div><b>{t}</b><br>{commas}<br><a href=x>Hugging Face</a> | <a href=y>Colab</a>"
    "<br>{v} {y}</div>",
    "icon words": "<div><h4>{t}</h4><p>{commas}</p><p>{v} {y}</p><p><a href=x>"
    "<i class=material-icons>picture_as_pdf</i></a> <a href=x>OpenReview</a></p></div>",
    "venue then authors": "<li><b>{t}</b>, {v} {y}<br>{commas}",
    "one line venue then authors": "<li><b>{t}</b>. <i>{v} {y}</i>. {commas}.",
    "authors then venue": "<li><a href=x>{t}</a><br>{commas} — <b>{v} {y}</b>",
    "unpunctuated venue": "<li><a href=x>{t}</a><br>{commas} <b>{v} {y}</b>",
    "bracketed venue": "<li><a href=x>{t}</a><br>{commas} [{v} {y}]",
    "in brackets": "<li><a href=x>{t}</a> ({commas}), {v} {y}",
    "badge and colon": "<li><b>{v} {y}</b>: {t}<br>{commas}",
    "badge and bar": "<li>{v} {y} | <a href=x>{t}</a> | {commas}",
    "dated": "<li>[{y}.05] <a href=x>{t}</a><br>{commas}<br>{v}",
    "wide punctuation": "<li>{wide}，“{t}”，{v}，{y}。",
    "semicolons": "<li>{t}<br>{semicolons};<br>{v}, {y}.",
    "middle dots": "<div><h5>{t}</h5><small>{dotted}</small><br><small>{v} · {y}</small></div>",
    "more authors": "<li><div>{t}</div><div>{commas}, and <span>3 more authors</span></div>"
    "<div><em>In {v}</em>, {y}</div>",
    "state": "<div><b>{t}</b><br>{commas}<br>To appear at {v} {y}<br>Also at a workshop.</div>",
    "chips for all": "<div><div><span>{v}</span> <span>{y}</span> <span>Oral</span></div>"
    "<h3>{t}</h3><p>{commas}</p><div><span>Wet Sand</span> <span>Gulls</span></div></div>",
    "one name a row": "<div><h3>{t}</h3><ul class=authors>{items}</ul><p>{v} {y}</p></div>",
    "quote block": "<blockquote><p><strong>{t}</strong><br>by {anded}<br>at {v} {y}</blockquote>",
    "year cell": "<table><tr><td rowspan=2>{y}<td>{anded}. <b>{t}</b>. <i>{v}</i></table>",
    "numbered cells": "<table><tr><td>{yy}<td>{t}<td>{v}<td>{commas}<td>{y}-03-01</table>",
    "topics": "<h3>Shore Science</h3><p><a href=x>{t}</a><br>{commas}<br>{v} {y}</p>",
    "paper prefix": "<div><p>Title: {t}</p><p>Author(s): {commas}</p><p>Conference: {v} {y}</div>",
    "abstract folded": "<div><b>{t}</b><br>{commas}<details><summary>Abstract</summary>Sand is "
    "wet. Gulls like it.</details><i>{v} {y}</i></div>",
}


def fields(number, title, names, venue):
    year = 2024 - number
    return {
        "t": title,
        "T": f"{title}.",
        "v": venue,
        "y": year,
        "yy": f"{year % 100:02}",
        "commas": ", ".join(names),
        "anded": " and ".join(filter(None, [", ".join(names[:-1]), names[-1]])),
        "starred": ", ".join(f"{name}*" for name in names),
        "glued": "<span>" + ",</span><span>".join(names) + "</span>",
        "chips": "".join(f"<span>{name}</span>" for name in names),
        "raised": ", ".join(f"{name}<sup>1,2*</sup>" for name in names),
        "lettered": ", ".join(f"{name}<sup>a,b</sup>" for name in names),
        "wide": "，".join(names),
        "semicolons": "; ".join(names),
        "dotted": " · ".join(names),
        "items": "".join(f"<li>{name}" for name in names),
        "native": ", ".join(f"{name} (海沙)" for name in names),
    }


def listing(layout, part=FEW):
    return "".join([layout.format(**fields(at, *paper)) for at, paper in enumerate(PAPERS)][part])


def expected(part=FEW):
    return [
        {"title": title, "authors": "; ".join(names), "year": str(2024 - at), "venue": venue}
        for at, (title, names, venue) in enumerate(PAPERS)
    ][part]


def without_meeting_years(records):
    return [r | {"venue": r.get("venue", "").split()[0].rstrip("-'0123456789")} for r in records]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_awkward_papers_are_read_in_a_hand_made_layout(mine, layout):
    """Neighbouring layouts are alike, and take turns with the papers."""
    part = slice(list(LAYOUTS).index(layout) % 3, None, 3)
    if layout == "in brackets":  # It takes more than five papers to teach this one.
        part = slice(None)
    found = mine(f"<h1>Publications</h1><div>{listing(LAYOUTS[layout], part)}</div>").records
    assert without_meeting_years(found) == expected(part)


@pytest.mark.parametrize("layout", ["numbered", "bracket badge", "award below", "markdown"])
def test_the_members_papers_need_no_telling_heading(mine, layout):
    found = mine(f"<h1>What we do</h1><div>{listing(LAYOUTS[layout])}</div>").records
    assert without_meeting_years(found) == expected()


@pytest.mark.parametrize("layout", ["plain", "markdown", "numbered", "award below", "chips"])
def test_a_title_can_have_a_venues_word_in_it(mine, layout):
    title = "Fast Distributed Transactions for Tide Pools"
    last = LAYOUTS[layout].format(**fields(20, title, ["Tomás Reed", PI], "SHORE"))
    found = mine(f"<h1>Publications</h1><div>{listing(LAYOUTS[layout])}{last}</div>").records
    assert (found[-1]["title"], found[-1]["authors"]) == (title, f"Tomás Reed; {PI}")


def test_a_pages_rule_reads_authors_that_look_like_no_names(mine):
    names = ["Ravindu", "the Shore Survey Team", "bell finch", "Tomás Reed", "Yi He", PI]
    last = LAYOUTS["award below"].format(**fields(20, "Counting Gulls at Dusk", names, "ECW"))
    found = mine(f"<h1>Publications</h1>{listing(LAYOUTS['award below'])}{last}").records
    assert (found[-1]["title"], found[-1]["authors"]) == (
        "Counting Gulls at Dusk",
        "; ".join(names),
    )


@pytest.mark.parametrize("venue", ["<p>{v} {y}</p>", ""])
def test_authors_can_be_on_a_papers_own_page_only(mine, venue):
    card = "<a href=/work/{y}><p>{v} ’{yy}</p><h3>{t}</h3></a>"
    own = "<h1>{t}</h1><p>{anded}</p>" + venue + "<h2>Abstract</h2><p>We report on a beach."
    pages = {f"work/{2024 - at}": own.format(**fields(at, *p)) for at, p in enumerate(PAPERS[FEW])}
    found = mine({"work": f"<h1>Work</h1>{listing(card)}", **pages}).records
    assert without_meeting_years(found) == expected()


@pytest.mark.parametrize(
    "markup",
    [
        "<h2>News</h2><li>[SHORE'24] Congratulations to Tomás Reed and Ada van Quill!",
        "<li><b>May 2024</b> Two papers accepted at SHORE 2024, led by Ada van Quill and Yi He.",
        "<h1>Our Dune Team</h1><p>Ada van Quill, Tomás Reed</p><p>Updated 2024</p>",
        "<h2>Grants</h2><li>Ada van Quill and Tomás Reed, “Wet Sand at Scale”, NSF, 2021.",
        "<h2>Awards</h2><li>Ada van Quill and Yi He, Young Researcher Fellowship, DAAD, 2021.",
        "<h2>Honors</h2><p>Best Paper Award<br>Ada van Quill, Tomás Reed<br>SHORE 2021",
        "<h2>Photos</h2><div><h4>Dinner by the Sea</h4><p>Ada van Quill, Yi He<p>SHORE 2023</div>",
        "<h2>Workshops organized</h2><li><b>Sand and Its Uses</b>"
        "<br>Ada van Quill, Yi He<br>ECW 2020",
        "<h1>Reading Group</h1><table><tr><td>2024-03-01<td>Ada van Quill<td>"
        "<a href=https://arxiv.org/abs/2401.00001>A Theory of Singing Dunes</a>"
        "<td>SHORE 2023</table>",
        "<h1>Reading Group</h1><li><b>A Theory of Singing Dunes</b> (SHORE 2023)<br>Ada van Quill",
        "<h1>Publications</h1><h2>Domestic Patents</h2>"
        "<li>Ada van Quill, Yi He, “A sieve”, KR, 2020",
        "<h1>Publications</h1><p>We publish at SHORE 2024, ECW and other venues.</p>",
        "<h1>Publications</h1><p>Filter by year</p><p>2024</p><p>2023</p><p>SHORE</p><p>ECW</p>",
        "<h2>Alumni</h2><li>Ada van Quill, Yi He (PhD, now at Tern Research), MIT, 2020",
        "<h1>Blog</h1><div><h2>How We Count Sand</h2><p>Ada van Quill, Yi He</p><p>May 2, 2024</p>"
        "<a href=https://arxiv.org/abs/2401.00001>paper</a></div>",
    ],
)
def test_other_things_on_a_labs_site_are_no_papers(mine, markup):
    assert mine(markup).titles == []


@pytest.mark.parametrize("layout", ["<li><b>{t}</b><br>{a}<br>ECW 2021", "<li>{a}. {t}. ECW 2021."])
@pytest.mark.parametrize(
    ("written", "surnames"),
    [
        ("T Reed, XL Zhen, A van Quill", "Reed Zhen Quill"),
        (
            "Tomás Reed (MIT), Yi He (Tern Research), and Ada van Quill (Example U.)",
            "Reed He Quill",
        ),
        ('Xiaolu "Lucy" Zhen, Ada van Quill', "Zhen Quill"),
        ("Xiaolu ZHEN, Yi HE, Ada van Quill", "Zhen He Quill"),
        ("Tomás Reed, ..., Yi He, Ada van Quill, et al", "Reed He Quill"),
        ("Tomás Reed, Ada van Quill, and the Shore Survey Consortium", "Reed Quill Consortium"),
        ("Tomás Reed, The 100 Shores Team, Ada van Quill", "Reed Team Quill"),
        ("Tomás Reed*†, Yi He(*), Bo Ma^, Ada van Quill📧", "Reed He Ma Quill"),
        ("Tomás Reed,* Yi He,† and Ada van Quill", "Reed He Quill"),
        ("Tomás Reed , Yi He ,Ada van Quill", "Reed He Quill"),
        ("Tomás Reed, Ada van Quill, and Ravindu", "Reed Quill Ravindu"),
        ("Yi He, Ravi Kumar S, Bo Ma, Priya K., Ada van Quill", "He S Ma K. Quill"),
        ("Tomás Reed and Yi He and Ada van Quill", "Reed He Quill"),
        ("Seo-yeon Bae, Jae-won Choi, Dr. Ada van Quill", "Bae Choi Quill"),
    ],
)
def test_authors_are_read_as_people_type_them(mine, layout, written, surnames):
    title = "Counting Gulls at Dusk"
    [found] = mine("<h1>Publications</h1>" + layout.format(t=title, a=written)).records
    assert found["title"] == title
    assert [name.split()[-1].title() for name in found["authors"].split("; ")] == surnames.split()


@pytest.mark.parametrize(
    "markup",
    [
        "<h2>Software Testing</h2>{}",
        "<h2>Social Media</h2>{}",
        "<h2>Reading Comprehension</h2>{}",
        "<div><p>Ours so far.</p><b>Press:</b><p>Shore Weekly</p></div>{}",
    ],
)
def test_a_subject_or_a_label_does_not_end_a_list_of_papers(mine, markup):
    found = mine("<h1>Publications</h1>" + markup.format(listing(LAYOUTS["plain"]))).records
    assert without_meeting_years(found) == expected()


def test_like_titles_that_share_only_the_labs_head_stay_apart(mine):
    entry = "<li>{}, Ada van Quill. Lessons from the {} challenge on counting wet sand. ECW 2021."
    teams = {"DuneKit": "Yi He, Bo Ma", "DuneNet": "Tomás Reed, Xiaolu Zhen"}
    assert len(mine("".join(entry.format(team, name) for name, team in teams.items())).titles) == 2
