"""What is shown of an attribute."""

from collections import Counter

from gleanery.miners.classes.attributes import settings
from gleanery.miners.classes.attributes.tallies import Tallies, commonest
from gleanery.miners.classes.attributes.values import Values
from gleanery.miners.classes.items import Attribute, Example


def shown(tallies: Tallies, values: Values, row: int, candidate: int, score: float) -> Attribute:
    log, text, label = tallies.asked, tallies.said, tallies.labels[row]
    members = tallies.instances.members[label]
    of_members = text.uses(members, candidate)
    said = of_members + text.uses(sorted(tallies.instances.stand_ins(label)), candidate)
    asked = log.uses(tallies.topics[row], candidate) if tallies.is_searched(row, candidate) else []
    spellings = Counter([*log.phrases(asked), *text.phrases(said)])
    quoted = sorted(said, key=lambda use: (-text.times[use], use))[: settings.MOST_EVIDENCE]
    return Attribute(
        commonest(spellings) if spellings else tallies.phrases[candidate],
        score,
        int(log.times[asked].sum()),
        int(text.times[said].sum()),
        tuple(filter(None, (text.sightings[use][0].evidence for use in quoted))),
        tuple(
            Example(members[values.claims[at].instance], " ".join(value.quote.split()), (value,))
            for at, value in values.examples(of_members).items()
        ),
    )
