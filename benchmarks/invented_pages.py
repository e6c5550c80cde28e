"""Invented pages with lists of references, and with things that only look like them.

Each page draws one style: the order of the fields, their tags, signs and lines, and a language.
`⟪…⟫` is around a reference, and `⟦role|…⟧` around a field.
"""

import re

from invented_words import (
    CLASSES,
    R,
    acronym,
    chance,
    coined,
    journal,
    meeting,
    one,
    person,
    phrase,
    say,
    title,
    uncased,
    written,
)

NAME_FORMS = {
    "Ada Quill": 34,
    "Ada QUILL": 1,
    "A. B. Quill": 16,
    "A.B. Quill": 5,
    "AB Quill": 3,
    "Quill, A. B.": 12,
    "Quill, A.B.": 6,
    "QUILL, A. B.": 1.5,
    "Quill, AB": 2,
    "Quill, Ada": 7,
    "QUILL Ada": 1,
    "Quill AB": 8,
    "Quill A.B.": 3,
    "Quill": 1,
}
ORDERS = {
    "ATV": 50,
    "TAV": 26,
    "TVA": 5,
    "VTA": 4,
    "VT": 1.5,
    "TV": 8,
    "TWV": 5,
    "TVW": 3,
    "WTV": 0.5,
    "T": 1,
}
"""Authors, title and venue. W is for the authors after "with"."""
MONTHS = "January~March~May~June~July~October~December~Jan.~Mar~Jun.~Aug~Sept.~Nov.~Spring"


def field(role: str, text: object) -> str:
    return f"⟦{role}|{text}⟧"


def tagged(tag: str, text: str) -> str:
    return f"<{tag}>{text}</{tag.split()[0]}>" if tag else text


def city(language: str = "en") -> str:
    return coined(language).title() if chance(0.75) else one("New York~San Diego~Paris~Hong Kong")


def sentence(language: str) -> str:
    lead = one("We show that ~This paper ~In this work, we ~The ~Our ~I am ~It is ~~")
    parts = [phrase(language, R.randint(3, 9), "lower") for _ in range(R.randint(1, 3))]
    if chance(0.15):
        cited = f"{coined().title()}{one(' et al.,~ and Reed~,')} {R.randint(1990, 2025)}"
        parts[0] += one(f" ({cited})~ ({acronym()})~ by {written(person('en'), 'Ada Quill')}")
    text = (lead if language == "en" else "") + ", ".join(parts)
    return text[0].upper() + text[1:] + "."


def buttons() -> str:
    shape, gap = one("[{}]~[{}]~{}~{}~({})~[ {} ]"), one(" ~ ~ | ~ / ~, ~ · ~")
    names = [
        one("PDF~pdf~Abstract~BibTeX~DOI~arXiv~code~paper~Slides~Project Page~Full text~preprint")
        if chance(0.75)
        else one(f"{R.choice(CLASSES['label'])}~{phrase('en', 2, 'title')}~OpenReview~Text als PDF")
        for _ in range(R.randint(1, 4))
    ]
    return gap.join(shape.format(tagged("a href=x", name)) for name in names)


class Style:
    """One list's conventions."""

    def __init__(self) -> None:
        self.language = "en" if chance(0.7) else one("de~de~de~fr~fr~es~es~it~pt~nl~ru")
        self.order = R.choices(list(ORDERS), list(ORDERS.values()))[0]
        essays = self.language != "en" and chance(0.3)
        self.order = one("TV~TWV~TWV") if essays else self.order
        self.uncased = chance(0.025)
        self.case = one("title~title~~~") if self.language == "en" else ""
        self.form = R.choices(list(NAME_FORMS), list(NAME_FORMS.values()))[0]
        if "W" in self.order or (self.order != "ATV" and chance(0.5)):
            self.form = one("Ada Quill~Ada Quill~Ada Quill~A. B. Quill")
        inverted = "," in self.form
        self.later = self.form
        if inverted and chance(0.5 if self.form == "Quill, Ada" else 0.15):
            self.later = "Ada Quill" if self.form == "Quill, Ada" else "A. B. Quill"
        both = say("and", self.language)
        self.comma = one(", ~" * 16 + f"; ~; ~ · ~ / ~/~ {both} ~,")
        if self.later == "Quill, Ada":
            self.comma = one(f"; ~; ~; ~ / ~ {both} ~, ")
        self.last = one(f" {both} ~ {both} ~, {both} ~ & ~, & ~" + "~".join([self.comma] * 3))
        self.name_tag = one("~" * 9 + "span~a href=x~a href=x")
        self.stars = one("~" * 14 + "*~*~†~<sup>1</sup>~<sup>1,2*</sup>~<sup>a,b</sup>~(*)~ (海沙)")
        self.stars = f" ({acronym()})" if chance(0.01) else self.stars
        self.lines = chance(0.2 if self.order == "ATV" else 0.5 if self.order == "TV" else 0.68)
        self.blocks = (
            one(
                "br~br~br~br~p~div~div~h~h~h~td~td~dl~ul"
                + "~h" * 2 * (self.order == "TAV")
                + "~h" * 8 * essays
            )
            if self.lines
            else ""
        )
        self.broken = [self.lines and chance(share) for share in (0.85, 0.72)]
        self.broken = (
            [False, True] if self.lines and self.order == "TWV" and chance(0.6) else self.broken
        )
        self.broken[0] |= self.blocks == "h" and self.order[0] == "T" and "W" not in self.order
        self.broken[0] &= self.blocks in ("h", "td") or not (self.order == "TVA" and chance(0.5))
        self.broken[0] |= self.lines and not self.broken[1]
        self.box = one("li~li~li~p~p~div~tr~br~br br")
        self.title_tag = one("~~~~~a href=x~a href=x~b~b~i~span~span class=title")
        if self.order == "T":
            self.title_tag = one("a href=x~a href=x~b~i")
        self.title_tag = one("~~a href=x") if self.blocks == "h" else self.title_tag
        self.quotes = one("~" * 24 + '“”~“”~“”~""~""~‘’~\'\'~«»~„“~»«')
        self.quotes = "" if self.blocks == "h" and chance(0.9) else self.quotes
        self.venue_tag = one("~~~~i~i~i~i~span~b~a href=x") if self.title_tag != "i" else ""
        self.list_tag = one("~" * 14 + "span~span class=authors~i~b")
        self.signs = one(". |. ~. |. ~. |. ~. |. ~, |, ~, |, ~: |. ~: |, ~. |, ~, |. ~ |. ").split(
            "|"
        )
        if chance(0.1):
            self.signs = [one(" – ~ - ~ | ~ · ~; ")] * 2
        if self.title_tag and chance(0.3):
            self.signs = [one(" ~ ~. ~, ~"), one(" ~ ~. ")]
        self.stop_inside = chance(0.35)
        self.year = one("late~late~late~late~late~late~lead~title~none")
        if self.order == "ATV" and chance(0.42):
            self.year = one(" ({})~ ({})~ ({})~. {}~, {}~ {}~. ({})~ [{}]")
        self.numbers = one(
            "{v}, {V}({N}), {P}, {y}~{v}, {V}({N}):{P}, {m}{y}~{v} {V}({N}): {P} ({y})"
            "~{v}, {vol} {V}, {no} {N}, {pp} {P}, {m}{y}~{v} {V}, {no} {N} ({y}): {P}"
            "~{v}. {y} {m};{V}({N}):{P}~{v}. {y};{V}:{P}~{v} {V}, {P} ({y})~{v}, {V}, {P}, {y}"
            "~{v} {y}, {V}, {P}~{v}, {V} ({y}), {pp} {P}~{v} {V} ({y}) {P}~{v} {V}: {P}, {y}"
            "~{v}. {V}, {P}, {y}~{v}, {y}~{v}, {y}~{v} ({y})~{v} {y}~{v}, {m}{y}~{v} · {m}{y}"
            "~{v}, {y}, {vol} {V}, {no} {N}, {pp} {P}~{v} {V} ({y}), {no} {N}, {pp} {P}"
            "~{v}, {vol} {V} ({N}), {m}{y}, {pp} {P}~{v} {V}/{N} ({y}), {pp} {P}~{m}{y} · {v}"
            "~{v}. {m}{y}~{v} {V}, {y}~{v}, {no} {N}, {y}, {pp} {P}~{v}, {V}, {N}, {pp} {P}, {y}"
            "~{v}, {V}({N}), {y}~{v}, {vol} {V}, {y}, {pp} {P}~{v} {V} ({N}), {P}, {y}"
        )
        self.bold_volume = one("~~~~~~b~i")
        self.within = chance(0.15 if self.language == "en" else 0.65)
        self.kinds = one("j~j~m~m~jm~jjmmbcr~jjmmbbcr~jmrr~jcb~jjccb")
        self.kinds = "m" if self.order in ("TVA", "VTA", "VT") and chance(0.5) else self.kinds
        self.kinds = one("cccjb~ccj") if essays else self.kinds
        self.short = self.kinds == "m" and chance(0.7)
        """Whether a venue is only a short name and a year."""
        self.wrapped = one("({})~[{}]~<span>{}</span>~<b>{}</b>~~~~~") if self.short else ""
        self.lead = one(
            "~" * 22 + "n. ~n. ~[n] ~[n] ~n) ~[Jn] ~• ~- ~———. ~key~badge~badge~badge~links"
        )
        self.lead = "" if self.blocks == "h" and chance(0.9) else self.lead
        self.badge = one(
            "[{}] ~[{}] ~({}) ~<b>[{}]</b> ~<span class=badge>{}</span> ~<span>{}</span> ~{} | "
            "~<b>{}</b>: " + "~{}<br>~<abbr>{}</abbr><br>" * (1 + self.lines)
        )
        self.badge = one("{}<br>~[{}] ") if self.blocks == "h" else self.badge
        self.badge_year = one("~ {0}~ {0}~'{1:02}")
        self.chips = self.lines and chance(0.08) and one("<span>{}</span>~<span>{}</span> ~<li>{}")
        self.between = self.lines and chance(0.12) and R.choice([0, 0, 7, 7, 12, 12, 12, 11]) + 1
        self.linked = not self.lines and chance(0.03)
        self.extras = R.sample(range(12), R.choice([0, 0, 0, 1, 1, 2, 3]))
        self.labelled = self.lines and chance(0.05) and self.blocks != "h"
        self.bracketed = self.order == "TAV" and not self.lines and chance(0.08)
        self.by = self.order[0] == "T" and chance(0.08)
        self.end = one(".~.~") if not self.lines else one(".~~")
        self.heading = one("h1~h2~h3~h3~h4~h4~h5")

    def name(self, form: str) -> str:
        if self.uncased:
            return uncased(2, 4)
        if chance(0.025):
            team = f"{phrase('en', 2, 'title')} {one('Consortium~Team~Collaboration~Group')}"
            short = coined().title()
            return one(f"{team}~the {team}~{short}~{short}~{short} K.~{coined()} {coined()}")
        return written(person(self.language), "Ada Quill" if chance(0.02) else form)

    def names(self, count: int, role: str = "") -> str:
        """If they have no `role`, they are not marked one by one."""
        found = []
        for at in range(count):
            text = self.name(self.later if at or not role else self.form)
            text = field(role, text) if role else text
            text = tagged("b" if chance(0.07) else self.name_tag if chance(0.8) else "", text)
            if role and chance(0.6 if self.stars else 0.02):
                text += self.stars or one(
                    f"*~ ({acronym()})~ ({phrase('en', 2, 'title')})~ ({city()} U.)~✉"
                )
            found.append(text)
        if role and self.chips and "W" not in self.order:
            listed = "ul class=authors" if self.chips.startswith("<li") else ""
            return tagged(listed, "".join(map(self.chips.format, found)))
        if role and count > 1 and chance(0.06):
            more = one(
                f" et al. ({acronym()} Collaboration)~ et al.~, et al.~, et al~ and others"
                "~, and 3 more authors~ u.a."
            )
            return self.comma.join(found[: R.randint(1, count)]) + more
        if role and count > 3 and chance(0.04):
            found.insert(-1, "...")
        return self.last.join(filter(None, [self.comma.join(found[:-1]), found[-1]]))

    def venue(self, text: str) -> str:
        return tagged(self.venue_tag, field("venue", uncased(4, 12) if self.uncased else text))

    def details(self, year: int) -> str:
        language, kind = self.language, R.choice(self.kinds)
        first = R.randint(1, R.choice([90, 900, 1900]))
        pages = f"{first}{one('-~-~–~--~ - ')}{first + R.randint(1, 30)}"
        if kind == "j" and chance(0.15):
            pages = one(f"{first}~e{first}07~10{first}1")
        place = city(language)
        place += one("~~~~~~~, CA~, MA~/M.~-" + city(language))
        house = one(
            f"{city(language)} {say('press', language)}~Springer~Springer-Verlag~{city(language)}"
            f"~{city(language)} {one('and Sons~Publishers, Inc.~& ' + city())}"
        )
        parts = {key: say(key, language) for key in ("vol", "no", "pp")} | {
            "V": tagged(self.bold_volume, field("volume", R.randint(1, R.choice([30, 150])))),
            "N": field("issue", one(f"{R.randint(1, 12)}~" * 8 + "1-2")),
            "P": field("pages", pages),
            "y": field("year", year) if self.year == "late" else "",
            "m": one(f"~~{one(MONTHS)} ~{one(MONTHS)} ~{R.randint(1, 28)} {one(MONTHS)} "),
        }
        within = say("in", language) + (one(": ~: ~ ") if self.within else " ")
        within = within.lower() if "," in self.signs[1] and chance(0.7) else within
        editors = field("editor", self.names(R.randint(1, 3)))
        eds, edited = say("eds", language), say("edited", language)
        stop = one("<br>~<br>~. ") if self.lines else one(". ~, ")
        imprint = one(f"{place}: {house}~{place}: {house}~{house}, {place}~{house}")
        parts["y"] = parts["y"] and (field("year", f"{year}-03-01") if chance(0.02) else parts["y"])
        if self.short:
            name = acronym() + self.badge_year.format(year, year % 100)
            lead = one("~" * 12 + "In ~In ~Accepted in ~To appear at ~at ")
            shape = "{v}" + one("~~~~~ Oral~ (Oral)~ <span>New!</span>~, Long paper")
            if not self.badge_year:
                shape = "{v}" + one(", {y}~, {y}~, {m}{y}~ · {y}~ ({y})~<br>{y}")
        elif kind == "j":
            shape = self.numbers if chance(0.85) else one("{v}, {y}~{v} ({y})~{v}, {V}, {y}")
            lead = within if self.within else one("~" * 25 + "Published in ~To appear in ")
            name = journal(language)
            if chance(0.07 if "A" in self.order else 0.2):
                soon = say("soon", language)
                shape = one(f"{{v}}, {soon}~{{v}} ({soon})~{{v}}, {{y}}, {soon}")
                if language == "en" and chance(0.5):
                    lead = one(
                        "Forthcoming, ~Revise and resubmit, ~Revise and Resubmit at ~R&R at "
                        "~Accepted at ~Submitted to "
                    )
                    shape = "{v}"
        elif kind == "m":
            name = meeting(language, year)
            lead = (
                within if chance(0.5) else one("~" * 12 + "To appear at ~Accepted to ~at ~In the ")
            )
            where = f"{place}, {one(f'CA~USA~Italy~{city()}')}"
            shape = one(
                "{v}, {y}~{v}, {y}~{v}, {m}{y}~{v}, {pp} {P}, {y}~{v} ({y})~{v}, {y}, {pp} {P}"
                f"~{{v}}, {{pp}} {{P}}, {where}, {{m}}{{y}}. {house}~{{v}}, {where}, {{m}}{{y}}"
                f"~{{v}} ({{pp}} {{P}}). {house}, {{y}}~{{v}}, {{P}}, {{y}}~{{v}}. {{y}}"
                f"~{{v}}, LNCS {{V}}, {{pp}} {{P}}. {house}, {{y}}~{{v}}, {where}, May 3-5, {{y}}"
            )
            if re.search(r"[A-Z].?(?:\d\d){1,2}$", name) and chance(0.8):
                shape = one("{v}~{v}~{v}~{v}, {pp} {P}~{v} (Oral)~{v}, Long paper")
            if chance(0.08):
                lead = within + one(f"{editors}, {eds}, ~{editors} ({eds}) ")
        elif kind == "c":
            name, lead = phrase(language, R.randint(2, 5), self.case or one("title~")), within
            name += one("~~: ~. " if self.venue_tag else "~~~: ").replace(
                " ", f" {phrase(language, 3, self.case)}"
            )
            shape = one(f"{imprint}{one(' ~, ')}{{y}}, {{pp}} {{P}}~{{pp}} {{P}}. {imprint}, {{y}}")
            if chance(0.25):
                lead = one(f"{lead}~{lead}~")
                shape = "{v}" + one(f", ~. ~ ({editors}, {eds}), ~, {editors} ({eds}), ") + shape
            elif chance(0.5):
                lead += one(f"{editors} ({eds}){one(', ~: ~ ~. ')}~{editors}, {eds}, ")
                shape = "{v}" + one(". ~, ") + shape
            else:
                shape = f"{{v}}{stop}{edited} {editors}{stop}{shape}"
        elif kind == "b":
            name, lead = house, one(f"{place}: ~{place}: ~")
            shape = one(f"{{v}}, {{y}}~{{v}} {{y}}~{{v}}, {place}, {{y}}~{{v}} ({{y}})")
            lead = (
                one(
                    f"~~~~~~Second edition. ~2nd ed. ~{edited} {editors}{stop}"
                    f"~{edited} {editors}{stop}"
                )
                + lead
                if "A" not in self.order
                else lead
            )
            shape += one("~~~~. ISBN 978-3-16-148410-0~, 320 {pp}")
        else:
            school = f"{say('school', language)} {place}"
            number = f"{one('~TR-~No. ~CS-TR-~')}{year % 100}{one('-~')}{R.randint(1, 99)}"
            paper = one(
                "Technical Report~Tech. Rep.~Tech. rep.~Tech Report~Working Paper~Discussion Paper"
            )
            name, shape = R.choice(
                [
                    (say("thesis", language), f"{{v}}, {school}, {{m}}{{y}}"),
                    (f"{paper} {number}", f"{{v}}, Department of {city()}, {school}, {{y}}"),
                    (f"{one(acronym() + ' ~')}{paper}{one('~ ' + number)}", "{v}, {m}{y}"),
                    (f"{city()} University {paper}", f"{{v}}, TR{number}, {{m}}{{y}}"),
                    (paper, f"{{v}}, {one(number + ', ~')}Dept. of {city()}, {school}, {{y}}"),
                    (one("arXiv preprint~arXiv~bioRxiv~Preprint~CoRR"), "{v}, {y}"),
                    (one("arXiv preprint ~") + f"arXiv:{year % 100:02}03.01234", "{v} ({y})"),
                    ("", one("{y}~{m}{y}~" + say("soon", language).capitalize() + ", {y}")),
                ]
            )
            lead = ""
        if not parts["y"]:
            shape = re.sub(r"[,.]? ?(?:· )?\(?(?:\{m\})?\{y\}(?: \{m\})?\)?(?: · )?", "", shape)
        if lead.lower().startswith("in") and len(lead) < 5 and self.venue_tag and chance(0.3):
            lead, shape = "", shape.replace("{v}", tagged(self.venue_tag, lead + "{u}"))
        if shape.startswith("{v}, {V}") and self.venue_tag and chance(0.4):
            shape = shape.replace("{v}, {V}", tagged(self.venue_tag, "{u}, {V}"))
        if kind == "j" and shape == "{v}" and lead and chance(0.4):
            lead, shape = (f"({lead}", "{v})") if chance(0.6) else (f"Status: {lead}", shape)
        parts["u"] = field("venue", name)
        if chance(0.02):
            shape = shape.replace(", {y}", "<br>Year: {y}" if self.lines else ", {y}")
        text = lead + shape.format(v=self.venue(name) if name else "", **parts)
        return text.replace(" ;", ";").replace(".⟧.", ".⟧")

    def extra(self, kind: int) -> str:
        doi = f"10.{R.randint(1000, 9999)}/{coined()}.{R.randint(1, 999)}"
        topics = ", ".join(phrase(self.language, R.randint(1, 2), self.case) for _ in range(3))
        if kind == 12:
            return " ".join(sentence(self.language) for _ in range(3))[: R.randint(110, 200)] + " …"
        if kind < 5:
            return buttons()
        if kind < 7:
            return one(f"doi:{doi}~https://doi.org/{doi}~DOI: <a href=x>{doi}</a>~PMID: 12345678")
        if kind < 9:
            text = " ".join(sentence(self.language) for _ in range(R.randint(1, 3)))
            return one("~~~Abstract: ~TL;DR: ~Abstract<br>") + text
        if kind < 10:
            return one(
                f"Keywords: {topics}~Tags: {topics}~Media coverage: {topics}"
                f"~{acronym()} IDs 1ABC, 2A"
                f"~{say('advisor', self.language)} {field('editor', self.names(R.randint(1, 2)))}"
                f"~Also at {meeting('en', 2020)}~Reprinted in {journal('en')}, 1999~Cited by 12"
                f"~<sup>1</sup>{city()} University, <sup>2</sup>{city()} Research"
                f"~{phrase(self.language, 2)} {say('in', self.language).lower()}: {journal('de')}"
                f"~<b>{phrase('en', 2)}:</b> {phrase('en', 3, 'lower')}"
                f"~Rezensionen: {journal('de')}, 2/2004; {journal('de')}"
                "~An earlier version is here."
            )
        if kind < 11 and chance(0.3):
            return " ".join(tagged("span", topic) for topic in topics.split(", "))
        note = one(
            "Best Paper Award~Oral~Spotlight~🏆 Honorable Mention~* equal contribution~New!"
            "~Oral presentation (top 2%)~Acceptance rate: 21%~Journal Article~Extended abstract"
            f"~Distinguished {phrase('en', 1, 'title')} Award~in German~Rank A~*Equal contribution"
        )
        return one("({})~({})~[{}]~<b>{}</b>~<span>{}</span>").format(note)

    def reference(self, number: int) -> str:
        year, language = R.randint(1975, 2026), self.language
        shown = bool(self.title_tag or self.quotes or self.broken[0])
        text = title(language if chance(0.85) else "en", self.case, shown)
        text = uncased(8, 25) if self.uncased else text
        count = R.choices([1, 2, 3, 4, 5, 7, 12], [22, 28, 22, 12, 9, 5, 2])[0]
        cells = {"T": field("title", text), "A": self.names(count, "author")}
        cells["A"] = ("by " if self.by else "") + tagged(self.list_tag, cells["A"])
        cells["A"] = f"({cells['A']})" if self.bracketed else cells["A"]
        cells["V"] = self.details(year)
        joint = say("with", language) if language != "en" or chance(0.75) else "joint work with"
        if language == "en" and self.broken[0] and chance(0.4):
            joint = one("Joint with~With~Co-authors:~Coauthored with")
        cells["W"] = one("({} {})~{} {}").format(joint, self.names(min(count, 3), "author"))
        order = self.order
        order = order.replace("W", "") if chance(0.35) else order
        order = order.replace("V", "") if chance(0.2 if "W" in order else 0.04) else order
        dated, lead = field("year", year), self.lead.replace("n", str(number))
        badge = acronym() + self.badge_year.format(year, year % 100)
        if order[0] == "V" and self.short and chance(0.3):
            cells["V"] = (
                f"<span>{field('venue', badge)}</span> <span>{dated}</span> <span>Oral</span>"
            )
        if self.lead == "badge":
            has_venue = "V" in order and chance(0.5)
            lead = self.badge.format(field("venue", badge))
            order = order if has_venue else order.replace("V", "")
        elif self.lead in ("key", "links"):
            lead = f"[{acronym()}{year % 100:02}] " if self.lead == "key" else buttons() + " "
        elif chance(0.01) and self.blocks != "h":
            lead += one("*indicates equal authorship: ~Recommended citation: ~(α-β) ~📄 ~NEW ~* ")
        if self.year == "lead":
            lead += one(
                f"{dated} ~({dated}) ~{dated}. ~{dated}: ~{dated}<br>"
                f"~[{field('year', f'{year}.05')}] "
            )
        if "{" in self.year:
            cells["A"] += one("~" * 30 + " (eds.)~ (Eds.)") + self.year.format(
                field("year", f"{year}{one('~' * 20 + 'a')}") if chance(0.96) else "in press"
            )
        if self.labelled:
            names = {
                "T": "Title: ",
                "A": one("Authors: ~Author(s): "),
                "V": one("Venue: ~Journal: "),
            }
            cells = {key: names.get(key, "") + cell for key, cell in cells.items()}
        rows = [""]
        for at, key in enumerate(order):
            last, following = at == len(order) - 1, order[at + 1 : at + 2]
            broken = not last and self.broken[min(at, 1)] and not (following == "W" and chance(0.5))
            broken |= key == "T" and following == "V" and self.lines and self.order == "TWV"
            sign = self.end if last else one(".~~~~,") if broken else self.signs[min(at, 1)]
            if key == "A" and "(" in self.year and not broken and chance(0.3):
                sign = " "
            sign = "" if self.blocks in ("h", "td") and broken else sign
            if following == "W" and not broken:
                sign = one(" ~ ~, ") if shown or cells["W"][0] == "(" else ", "
            cell = cells[key]
            if key == "T":
                sign = sign.lstrip(".,") if text[-1] in "?.…" and chance(0.85) else sign
                inside = sign.strip() if self.stop_inside and sign.strip() in ".," else ""
                if self.quotes and chance(0.5):
                    cell = self.quotes[0] + tagged(self.title_tag, cell) + inside + self.quotes[1]
                else:
                    cell = tagged(self.title_tag, self.quotes[:1] + cell + inside + self.quotes[1:])
                sign = sign[len(inside) :]
                if self.blocks == "h" and broken and chance(0.04):
                    cell += f" [{phrase(language, R.randint(2, 4))}]"
                if "A" not in self.order and chance(0.05):
                    cell += f" ({one('Updated~Revised~New version')} {one('May ~')}{dated})"
                elif self.year == "title":
                    cell += f" ({dated})"
                elif chance(0.05):
                    cell += f" {one(buttons() + '~' + self.extra(11))}"
            elif re.search(r"\.(?:⟧|</\w+>)*$", cell):
                sign = sign.removeprefix(".")
            elif key == "V" and at and not last and not broken:
                sign = sign or " "
            if key == "V" and self.wrapped and "<br>" not in cell:
                cell = self.wrapped.format(cell)
            if key == "W" and not broken and not last:
                sign = one(f"{sign}~{sign}~; ~ — ") or " "
            if following == "V" and self.wrapped and not broken and chance(0.8):
                sign = " "
            rows[-1] += cell + sign
            if broken:
                between = self.between and at == self.stop_inside and chance(0.9)
                rows += [self.extra(self.between - 1), ""] if between else [""]
        if self.linked:
            rows[0] = tagged("a href=x", re.sub("</?a[^>]*>", "", rows[0]))
        titled = next(at for at, row in enumerate(rows) if "⟦title" in row)
        for kind in sorted(self.extras):
            if chance(0.8 if kind < 9 else 0.4):
                if kind in (7, 8, 9) or chance(0.7 if self.lines else 0.12):
                    rows.append(self.extra(kind))
                else:
                    rows[-1] += " " + self.extra(kind)
        above, _, lead = lead.rpartition("<br>")
        rows[0] = lead + rows[0]
        return self.laid_out([above, *rows] if above else rows, titled + bool(above))

    def laid_out(self, rows: list[str], titled: int) -> str:
        rows[0] = "⟪" + rows[0]
        rows[-1] += "⟫"
        if self.blocks in ("", "br"):
            if self.box == "tr" and rows[1:] and len(rows[0]) < 30:
                return f"<tr><td>{rows[0]}<td>{'<br>'.join(rows[1:])}</tr>"
            text = "<br>".join(rows)
            if self.box.startswith("br"):
                return text + "<br>" * (2 if self.lines else len(self.box.split()))
            return tagged(self.box, tagged("td", text) if self.box == "tr" else text)
        if self.blocks == "td":
            rows = [re.sub(r"(?<=⟧), (?=⟦year)", "<td>", row) for row in rows]
            rows[0] = rows[0].replace("⟪", f"⟪{R.randint(1, 40)}<td>" if self.stop_inside else "⟪")
            return tagged("tr", "".join(tagged("td", row) for row in rows))
        if self.blocks == "dl":
            return tagged("dt", rows[0]) + tagged("dd", "<br>".join(rows[1:]))
        if self.blocks == "ul":
            return tagged("li", rows[0] + tagged("ul", "".join(tagged("li", r) for r in rows[1:])))
        tags = ["div" if self.blocks == "div" else "p"] * len(rows)
        if self.blocks == "h":
            tags[titled] = self.heading
            if self.stop_inside or "A" not in self.order:
                rows[titled + 1 :] = ["<br>".join(rows[titled + 1 :])]
        elif self.blocks == "div" and self.stop_inside:
            tags = [f"div class={'author' if '⟦author' in row else 'x'}" for row in rows]
            tags[titled] = "div class=title"
        text = "".join(map(tagged, tags, rows))
        return tagged(self.box, text) if self.box in ("li", "div") or self.box == "br" else text


def other(language: str) -> list[str]:
    """A few items of one kind that are no references."""
    shape = R.choice(
        [
            *["{s} {s}", "{s}", "{s} {s} {s}", "{s} <a href=x>{p}</a> {l}. {s}"] * 2,
            *["<a href=x>{w}</a>", "{w}", "{p}", "{n}", "<a href=x>{n}</a>", "{b}", "{y}", "{a}"],
            "<a href=x>{w}</a> | <a href=x>{w}</a> | <a href=x>{w}</a>",
            "<a href=x>{w}</a>: {l}",
            "{n}, {job}, {u}",
            "{n}<br>{job}<br>{u}<br>{mail}",
            "<b>{n}</b><br>{job} {l}",
            "{n} ({degree} {y}), now at {w}",
            "{n}, {n} ({job}, {u}), {y}",
            "{n}, {n}, {n}",
            "{y}-{y} {job}, {u}",
            "{y}–{y}: {job} {l}, {u}, {c}",
            "{y}<br>{job}, {w}, {u}",
            "{degree} in {w}, {u}, {y}",
            "{degree}, {u}, {m} {y}. {advisor} {n}",
            "{advisor} {n}, {n}",
            "{job}, {j}, {y}-{y}",
            "{role}, {e}",
            "{n}. {role}, {e}, {y}.",
            "{role}: {j}, {j}, {a} {y}",
            *["{j}", "<i>{j}</i>", "<a href=x>{e}</a>", "{e}, {c}, {m} {y}"],
            "<h4>{p}</h4>{course} {l} 2, {degree} {w}, {u}, {term} {y}",
            "<h3>{w}</h3>{n}<br>{term} {y}",
            "{course}: {p} ({term} {y})",
            "{a} 101: <a href=x>{w}</a>, {term} {y}",
            "<b>{p}</b><br>{course}, {u}, {term} {y}<br>{s}",
            "{m} {y}: Our paper “{p}” {l} accepted at {a} {y}!",
            "<b>{m} {y}</b> {s}",
            "[{a} {y}] Congratulations to {n} and {n}!",
            "[{y}.05] Two papers were accepted to {a} {y}, {l} {n}.",
            "{n} {l} {e} {l}. {s}",
            "{n} is a {job} at {u}. {s}",
            "<h3>{p}</h3>{m} 3, {y}<br>{s}",
            "<h3>{w}</h3>{s} {s}",
            "{e}, {a} {y}, {c}, {m} 11-16, {y}",
            "{w}:<br>{w}",
            "<h3>{n}</h3>{job}<br>{m} {y} – {m} {y}<br>{degree} in {w}, {u}<br>Now – {job} at {u}",
            "{n}<br>{u}",
            "<a href=x>{n}</a>: {l}, {l}",
            "<a href=x>{w}</a><br>{s}",
            "{w}<br>{a}, {w}, {w}, {a}, {w}",
            "<h2>{p}</h2>By {n}<br>{m} 12, {y}<br>{s}",
            "{w} {award}, {u}, {y}",
            "{y} {w} {award}",
            "{u}<br>12 {w} Street<br>{c}, NY 14853<br>Phone: (607) 255-1234",
            "© {y} {n}. Powered by <a href=x>{w}</a>.",
            "Last updated: {m} 3, {y}",
            "See <a href=x>Google Scholar</a> for a full list {l}, {y}.",
            "* Equal contribution, † corresponding author",
            "We publish at {a} {y}, {a} and {l}.",
            "@article{{{a}{y}, title={{{p}}}, author={{{n} and {n}}}, "
            "journal={{{j}}}, year={{{y}}}}}",
            "title = {{{p}}},<br>author = {{{n}}},<br>year = {{{y}}},<br>booktitle = {{{e}}}",
        ]
    )
    makers = {
        "s": lambda: sentence(language),
        "p": lambda: phrase(language, R.randint(2, 5), one("title~")),
        "w": lambda: phrase(language, R.randint(1, 2), "title"),
        "l": lambda: phrase(language, R.randint(1, 4), "lower"),
        "n": lambda: one("~~~~Dr. ~Prof. ") + written(person(language), "Ada Quill"),
        "y": lambda: str(R.randint(1980, 2026)),
        "u": lambda: one(f"{say('school', language)} {city()}~{city()} University~{acronym()}"),
        "j": lambda: journal(language),
        "e": lambda: meeting(language, 2019),
        "m": lambda: one(MONTHS),
        "job": lambda: one(f"Professor~PhD Student~Research Fellow~{R.choice(CLASSES['career'])}"),
        "role": lambda: one("Program Committee~Reviewer~Chair~Associate Editor~Member~Organizer"),
        "degree": lambda: one("PhD~Ph.D.~M.Sc.~B.A.~B. A.~M. A.~MSc~Diploma"),
        "term": lambda: one("Spring~Fall~WS~SS~Winter~Semester 1,~Sommersemester"),
        "award": lambda: one("Award~Prize~Fellowship~Medal~Grant"),
        "course": lambda: say("course", language),
        "advisor": lambda: say("advisor", language),
        "mail": lambda: f"{coined()}@example.org",
        **{"a": acronym, "b": buttons, "c": city},
    }
    slot = re.compile(r"\{(\w+)\}")
    items = (slot.sub(lambda m: makers[m[1]](), shape) for _ in range(R.choice([1, 1, 2, 3])))
    tag = one("p~p~li~div")
    return [tagged(tag, item.replace("{{", "{").replace("}}", "}")) for item in items]


def page() -> str:
    style = Style()

    def heading() -> str:
        text = one(f"{R.randint(1990, 2025)}~{phrase(style.language, R.randint(1, 2), 'title')}")
        text = one(f"{text}~{text}~{text}~Publications~Journal Articles~Conference Papers")
        return one("<h2>{}</h2>~<h3>{}</h3>~<h1>{}</h1>~<p><b>{}</b></p>~<div>{}</div>").format(
            text
        )

    def listing() -> str:
        items = "".join(
            style.reference(R.randint(1, 120)) for _ in range(R.choice([1, 2, 2, 3, 3]))
        )
        if style.heading == "h1" and style.blocks == "h":
            style.order = "TA" if style.order == "TAV" and chance(0.4) else style.order
            items = style.reference(1) + tagged("h3", "Abstract") + tagged("p", style.extra(8))
        return tagged("table" if items.startswith("<tr") else one("div~div~"), items)

    parts = [heading()] if chance(0.5) else []
    parts += other(style.language) if chance(0.4) else []
    parts += [heading()] if chance(0.3) else []
    parts += [listing(), *([heading(), listing()] if chance(0.15) else [])]
    while chance(0.42):
        parts += [heading() if chance(0.5) else "", *other(style.language)]
    return "".join(parts)
