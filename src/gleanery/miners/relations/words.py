"""The word lists of `words.toml`."""

from gleanery.core.data import load
from gleanery.language.english import items

DATA = load("miners/relations/words.toml")

SEX_OF_WORD = {word: sex for sex, words in DATA["sexes"].items() for word in items(words)}
CUES = {word: name for name, words in DATA["cues"].items() for word in items(words)}
ABOUT = items(DATA["hedges"]["about"])
UNTRUTH = items(DATA["hedges"]["untruth"])
SEXED: dict[str, dict[str, str]] = {
    kin: {sex: row[sex] for sex in DATA["sexes"]}
    for kin, row in DATA["kin"].items()
    if "male" in row
}
OPPOSITE_KIN: dict[str, str] = {kin: row["opposite"] for kin, row in DATA["kin"].items()}
UNSEXED = {
    name: kin
    for kin in OPPOSITE_KIN
    for name in (kin, *SEXED.get(kin, {}).values(), *DATA["also"].get(kin, "").split())
}
KIN = {n: kin for n, kin in UNSEXED.items() if kin in ("parent", "child", "sibling", "spouse")}
SINGLE = frozenset(DATA["relations"]["single"].split())
BUILT_IN = frozenset([*UNSEXED, *DATA["schema"]])
CUED = {
    word: relation
    for relation, row in DATA["questions"].items()
    for word, name in CUES.items()
    if name in row["cues"].split()
}
