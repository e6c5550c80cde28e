"""Invented names, titles and venues in several languages, for `invented_pages.py`.

The model sees only a word's form and class, so the words need not make sense.
"""

import random
from functools import cache

from gleanery.language import lexicon
from gleanery.language.person import DATA, GIVEN
from gleanery.miners.papers.conventions import WORDS

R = random.Random(0)

# Of each language: function words, and then its words for the keys of `say`.
KEYS = "and|in|with|by|eds|edited|vol|no|pp|journal|meeting|soon|thesis|advisor|school|press|course"
LANGUAGES = {
    "en": "of of of for for in in and and the the the a on with to from via by at as an using"
    "|and|In|with|by|eds.;Eds.;ed.;editors;editor;Ed.|edited by;Edited by;ed. by;ed.;Eds."
    "|vol.;Vol.;volume;Volume|no.;No.;number;issue;Issue|pp.;pp.;pages;p.;Pages;pp|Journal of"
    "|Proceedings of the|to appear;in press;forthcoming;submitted;under review;accepted"
    "|PhD thesis;Ph.D. Thesis;Master's thesis;Doctoral dissertation;MSc Thesis;Bachelor Thesis"
    "|Supervisor:;Supervised by;Advisor:;Advisors:|University of|Press;University Press"
    "|Lecture;Seminar;Course",
    "de": "der die das und im zur zum von des in für bei als eine über|und|In|mit|von"
    "|Hg.;Hrsg.;Hgg."
    "|Hg. von;hg. v.;hrsg. von;Hrsg. v.;herausgegeben von;Hg.:|Bd.;Jg.;Band|Nr.;H.;Heft|S."
    "|Zeitschrift für;Jahrbuch für;Archiv für|Tagungsband der|im Druck;im Erscheinen|Dissertation"
    "|Betreuer:;Betreuung:|Universität;Institut für|Verlag|Vorlesung;Seminar;Übung",
    "fr": "de la le les des du et en dans sur pour une un au|et|dans;in;In|avec|par|dir.;éd.;éds"
    "|sous la dir. de;éd. par|vol.;t.;tome|n°;no|p.;pp.|Revue de;Cahiers de;Annales de"
    "|Actes du colloque|à paraître|Thèse de doctorat|Directeur :|Université de|Éditions;Presses"
    "|Cours;Séminaire",
    "es": "de la el los las del y en para por una un sobre|y|En;en|con|por|eds.;coord.;ed."
    "|editado por|vol.|n.º;núm.;no.|pp.;págs.;p.|Revista de;Cuadernos de;Anales de"
    "|Actas del Congreso de|en prensa|Tesis doctoral|Director:|Universidad de|Editorial;Ediciones"
    "|Curso;Seminario",
    "it": "di del della e il la nel per un delle dei|e|in;In|con|di|a cura di;eds.|a cura di|vol."
    "|n.;fasc.|pp.;p.|Rivista di;Quaderni di|Atti del Convegno|in stampa|Tesi di dottorato"
    "|Promotor:|Università di|Editore;Edizioni|Corso",
    "pt": "de da do dos e em no na para um uma|e|In;Em|com|por|org.;Org.;orgs.|org. por|v.;vol.|n."
    "|p.|Revista de|Anais do Congresso de|no prelo|Tese de doutorado|Orientador:|Universidade de"
    "|Editora|Curso",
    "nl": "de het een van en in voor over|en|In;in|met|door|red.|onder red. van|jaargang;vol.|nr."
    "|blz.;p.;pp.|Tijdschrift voor|Proceedings van|te verschijnen|Proefschrift|Promotor:"
    "|Universiteit|Uitgeverij|College",
    "ru": "в и на по для о|и|В;//|с|и|ред.|под ред.|Т.|№;Вып.|С.|Вестник;Журнал;Известия"
    "|Труды конференции|в печати|Диссертация|Руководитель:|Университет|Издательство|Курс",
}
WORD_SURNAMES = sorted(DATA["word_surnames"].split())
GIVENS = sorted(GIVEN)
CLASSES = {name: sorted(w for w in words if w.isascii() and w[2:]) for name, words in WORDS.items()}
CYRILLIC = str.maketrans("abcdefghijklmnoprstuvwyz", "абцдефгхижклмнопрстувшыз")


def chance(share: float) -> bool:
    return R.random() < share


def one(options: str) -> str:
    """One of the options between tildes."""
    return R.choice(options.split("~"))


def say(key: str, language: str) -> str:
    return R.choice(LANGUAGES[language].split("|")[1 + KEYS.split("|").index(key)].split(";"))


def small(language: str) -> str:
    return R.choice(LANGUAGES[language].partition("|")[0].split())


@cache
def english() -> list[str]:
    return sorted({w for w, _ in lexicon._entries() if w.isalpha() and w.islower() and w[2:]})


def coined(language: str = "en") -> str:
    parts = (R.choice("bdfgklmnprstvz") + R.choice("aeiou") for _ in range(R.randint(2, 4)))
    word = "".join(parts) + one("~n~r~k~s")
    return word.translate(CYRILLIC) if language == "ru" else word


def uncased(least: int, most: int) -> str:
    return "".join(chr(R.randint(0x4E00, 0x5E00)) for _ in range(R.randint(least, most)))


def acronym() -> str:
    letters = "".join(R.choices("ABCDEFGHIKLMNPRSTVW", k=R.choice([2, 3, 3, 3, 4, 4, 4, 5, 6])))
    if chance(0.8):
        return letters
    short = coined()[:3].title()
    return one(f"{short}{letters}~{letters}{short}~{letters[0]}-{letters}~{letters}-{letters[:2]}")


def content(language: str) -> str:
    if chance(0.05):
        kind = one("label~label~label~likely~likely~note~career~state~institution~month")
        return R.choice(CLASSES[kind])
    if language != "ru" and chance(0.86 if language == "en" else 0.1):
        word = R.choice(english())
        return f"{word}-{R.choice(english())}" if chance(0.07) else word
    return R.choice(GIVENS) if chance(0.06) else coined(language)


def phrase(language: str, size: int, case: str = "") -> str:
    """`case` is "title", "lower", or else a sentence's."""
    words: list[str] = []
    for at in range(size):
        if chance(0.42 if at else 0.2):
            words += [small(language), *([small(language)] if chance(0.2) else [])]
        word = content(language)
        loud = case == "title" or chance(0.65 if language == "de" else 0.07)
        words.append(word.title() if loud else word)
    if case == "title" and chance(0.12):
        words = [word.title() for word in words]
    text = " ".join(words)
    return text if case == "lower" else text[0].upper() + text[1:]


def title(language: str, case: str, shown: bool) -> str:
    """If its end is `shown` by a tag, quotes or a line, it has several sentences more often."""

    def part(least: int = 1, most: int = 4, own: str = case) -> str:
        return phrase(language, R.randint(least, most), own)

    def low(most: int = 3) -> str:
        text = part(1, most, case or "lower")
        return f"{small(language)} {text}" if chance(0.4) else text

    text = part(2, 7) if chance(0.96) else part(1, 1)
    if chance(0.3):
        odd = R.choice(
            [
                *[acronym()] * 5,
                *[R.choice(GIVENS).title() + one("~'s~ " + coined().title())] * 2,
                *[f"{low(1)}, {low(1)}{one(',~')} {say('and', language)} {low(2)}"] * 3,
                f"{low(1)}, {low(2)}",
                "vs.",
                f"{one('=~<sub>2</sub>~+')} {R.randint(2, 99)} {acronym()}",
                f"({one(acronym() + '~' + low(3) + '~' + coined().title())})",
                f"<i>{coined().title()}{one('~ ' + coined())}</i>",
                f"<i>{one('in vivo~in situ~' + coined())}</i>",
                one("\"{}\"~“{}”~‘{}’~»{}«~'{}'").format(part(1, 2)),
                one(f"vs.~vs.~U.S.~E. {coined()}~St. {coined().title()}~&~/~C++~et al.~sp. nov."),
                one("3D~2.0~10×~CO<sub>2</sub>~COVID-19~$k$-means~L1~100~5~k~I~B~50%~2"),
                f"{small(language)} {R.randint(1990, 2024)}",
                *[R.choice(CLASSES["venue"] + ["transactions", "conference"] * 15).title()] * 1,
                f"{content(language).title()}/{content(language).title()}",
                f"{say('with', language)} {part(2, 2, 'title')}",
                f"{one('in~by')} {part(2, 2, 'title')}",
            ]
        )
        text = f"{part(1, 3)} {odd} {low()}" if chance(0.75) else f"{text} {odd}".rstrip(" &/.")
    if chance(0.03):
        text = f"{part(2, 4)} {low(5)} {low(5)}"
    if chance(0.06):
        text = f"{part(1, 2)}, {low(1)}{one(',~')} {say('and', language)} {low(4)}"
    if chance(0.36):
        name = one(
            f"{acronym()}~{part(1, 1)}"
            f"~{coined().title()}{one('~~Net~DB~2~ 2.0~BERT~++~/' + acronym())}~{coined()}DB"
        )
        quote = one('"{}"~“{}”~»{}«').format(part(1, 4) + one("~~, " + low(1) + "~?"))
        lead = R.choice([name, name, part(1, 2), part(2, 4), part(2, 5), quote])
        stop = chance((0.5 if language != "en" else 0.08) if shown else 0.12 * (language != "en"))
        sign = ". " if stop else one(": ~: ~: ~: ~: ~: ~: ~: ~: ~? ~? ~! ~ – ~ - ")
        text = lead + sign + (text if chance(0.7) else low(5))
    elif chance(0.04) and shown:
        name = written(person(language), "Ada Quill")
        quote = one('"{}"~“{}”~»{}«').format(part(1, 4))
        text = one(f"{part(1, 1)} {quote}~{quote}~{quote} {part()}~{name}'s {quote}~{part(1, 2)}")
    elif chance(0.05):
        text = f"{one('Do~Can~Is~What~How~Why~Are') if language == 'en' else part(1, 1)} {low(5)}?"
    elif chance(0.05):
        first = one(f"3D~12~5~$x_1$-{part(1, 1)}~“{part(1, 2)}”~{coined()}Net~{acronym()}")
        text = f"{first} {low(5)}"
    if chance(0.07 if shown else 0.04):
        text += one(
            f" ({low(3)})~ ({low(3)})~ ({part(1, 2)}, {part(1, 1)})~ »{part(1, 3)}«~, Part I"
            f"~, Part II~: Part 1~ II~, 1850-1914~ (1920–1960)~. I. {part()}~…~..."
        )
    return text.upper() if chance(0.01) and "<" not in text else text


def person(language: str) -> tuple[list[str], str]:
    """Given names, and a surname."""

    def given() -> str:
        known = language != "ru" and chance(0.72)
        name = R.choice(GIVENS if chance(0.93) else english()) if known else coined(language)
        if chance(0.05):
            name = one("Yi~Bo~An~Li~Da~Go~Will~Long~Jun~May~Mark~He~Ed~Per~Ben~Al~Di~Jan~Min")
        return name.title() + (f"-{coined()[:3].title()}" if chance(0.04) else "")

    pools = [[coined(language)], WORD_SURNAMES, GIVENS, english()]
    pool = pools[0] if language == "ru" else R.choices(pools, [62, 10, 13, 15])[0]
    surname = R.choice(pool).title()
    if chance(0.05):
        surname = one("He~Li~Ma~Wu~Du~Le~No~Do~So~Lu~Page~Hall~Song~Best~May~Das~Ng~Long~Cook")
    if chance(0.16):
        other = coined(language).title()
        lead = one(f"van ~de ~von ~van der ~De ~de la ~Van ~O'~Mc~{other}-~{other}-~{other} ~Di ")
        surname = lead + surname
    return [given() for _ in range(R.choices([1, 2, 3, 5], [72, 25, 2.7, 0.3])[0])], surname


def written(name: tuple[list[str], str], form: str) -> str:
    givens, surname = name
    letters = [given[0] for given in givens]
    dotted = [f"{g[0]}.-{g.partition('-')[2][0]}." if "-" in g else f"{g[0]}." for g in givens]
    full = " ".join([givens[0], *(dotted if chance(0.6) else givens)[1:]])
    if chance(0.035):
        full = one(
            f"{dotted[0]} {givens[0]}~Md. {full}~Md. {full}~Dr. {full}"
            f'~{full} "{coined().title()}"~{full} (Bo)'
        )
    text = {
        "Ada Quill": f"{full} {surname}",
        "Ada QUILL": f"{full} {surname.upper()}",
        "A. B. Quill": f"{' '.join(dotted)} {surname}",
        "A.B. Quill": f"{''.join(dotted)} {surname}",
        "AB Quill": f"{''.join(letters)} {surname}",
        "Quill, A. B.": f"{surname}, {' '.join(dotted)}",
        "Quill, A.B.": f"{surname}, {''.join(dotted)}",
        "QUILL, A. B.": f"{surname.upper()}, {' '.join(dotted)}",
        "Quill, AB": f"{surname}, {''.join(letters)}",
        "Quill, Ada": f"{surname}, {full}",
        "QUILL Ada": f"{surname.upper()} {full}",
        "Quill AB": f"{surname} {''.join(letters)}",
        "Quill A.B.": f"{surname} {''.join(dotted)}",
        "Quill": surname,
    }[form]
    if chance(0.012):
        text += one(" Jr.~, Jr.~ Jr~ III")
    return text.replace("-", "- ") if chance(0.05) else text


def journal(language: str) -> str:
    words = phrase(language, R.randint(1, 3), "title")
    short = " ".join(
        coined()[: R.randint(3, 6)].title() + "." if chance(0.8) else content("en").title()
        for _ in range(R.randint(1, 3))
    )
    cue = R.choice(CLASSES[one("venue~likely")]).title()
    options = [f"{say('journal', language)} {words}"] * 3 + [words] * 5 + [f"{words} {cue}"]
    if language == "en":
        lead = one("J. ~J. ~Int. J. ~Proc. ~Ann. ~IEEE Trans. ~Phys. Rev. ~~~~")
        lead = f"{content('en').title()}. " if chance(0.2) else lead
        abbreviated = lead + short + one("~~~ Lett.~ J.~ Rev.~ Res.~ B")
        options += [
            *[abbreviated] * 4,
            abbreviated.replace(".", ""),
            f"{one('IEEE~ACM')} Transactions on {words}",
            f"{one('International~The~SIAM~European')} Journal {one('of~on')} {words}",
            f"{words} {one('Letters~Review~Research~Journal~Quarterly~Reports~Studies~A')}",
            f"{one('Nature~Annals of~Advances in~Frontiers in~Review of~Acta')} {words}",
            f"{words} {one('and~&')} {content('en').title()}",
            one(f"Nature~Science~PLoS ONE~eLife~m{words.split()[-1]}~{acronym()}~{acronym()}"),
        ]
    return R.choice(options)


def meeting(language: str, year: int) -> str:
    words = phrase(language, R.randint(2, 4), "title")
    if chance(0.1):
        words = f"{content(language).title()}, {words} and {content(language).title()}"
    if language != "en":
        return f"{say('meeting', language)} {words}"
    dated = acronym() + one(f" {year}~ {year}~ {year}~'{year % 100:02}~ '{year % 100:02}~-{year}")
    nth = one(f"~~~{R.randint(4, 40)}th ~{year} ~Third ~21st ~Twelfth ")
    kind = one("~~International ~Annual ~ACM ~IEEE ~Int. ~European ") + one(
        "Conference on~Conference on~Workshop on~Symposium on~Conf. on~Meeting of the~Symp. on"
    )
    lead = one("Proceedings of the ~Proceedings of the ~Proc. ~Proc. of the ~Proc. of ~~")
    named = f"{nth}{kind} {words}" + one(f"~~~ ({acronym()})~ ({dated})")
    return R.choice(
        [
            *[lead + named] * 5,
            *[dated] * 3,
            *[acronym()] * 4,
            f"{acronym()}{year}",
            one("Proc. ~Proceedings of ~Proc. of ~Findings of ") + one(f"{dated}~{acronym()}"),
            f"{lead}{nth}{words} {one('Conference~Workshop~Symposium')}",
            f"{dated} Workshop on {words}",
            f"Advances in {words}",
        ]
    )
