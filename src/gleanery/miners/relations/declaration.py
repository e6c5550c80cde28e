"""The relation miner, as the registry has it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from hashlib import blake2b

from gleanery.core.facts import Fact, Result
from gleanery.core.notes import Note
from gleanery.core.sheets import Sheet
from gleanery.miners.base import PARSING, Miner, Report
from gleanery.miners.context import Context
from gleanery.miners.relations import notes, table, tasks
from gleanery.miners.relations.options import ExtractOptions
from gleanery.miners.relations.views import Extracted

_NONE_SURE = (
    "No relation has a confidence of {least} or more. Lower {option.min_confidence}, or teach "
    "other relations with {action.relations_train}."
)
_SKIMMED = (
    "In {count:,} of the biographies, only the promising sentences were read. "
    "{option.thorough:on} reads them all."
)


class Relations(Miner[ExtractOptions, Extracted]):
    """List the relations of each biography's subject. It works untrained too.

    Example: gleanery relations extract --from biographies/ -o relations.csv
    """

    name = "relations"
    command = "relations extract"
    label = "Relations"
    about = (
        "Read biographies, and see how each person is related to the people, places and "
        "organisations in them."
    )
    button = "Find relations"
    options = ExtractOptions
    view = Extracted
    uses = ("from", "reader", *PARSING)
    tables = learns_from = (table.TABLE,)
    learns_merges = True
    tasks = (
        tasks.Train(),
        tasks.ListPatterns(),
        tasks.Evaluate(),
        tasks.ExportModel(),
        tasks.ImportModel(),
        tasks.Forget(),
    )

    def details(self, options: ExtractOptions) -> list[str]:
        named = [each.partition("=")[0] for each in options.relations]
        return named + ["fast"] * options.fast + ["thorough"] * options.thorough

    def depends(self, context: Context, options: ExtractOptions) -> Mapping[str, str]:
        from gleanery.language.neural import networks
        from gleanery.miners.relations import knowledge

        known = blake2b(ascii(knowledge.known(context)).encode(), digest_size=16).hexdigest()
        trained, _ = context.trained() or ("", "")
        used = {"model": context.model.name, "trained": trained, "known": known}
        if not options.fast:
            used["reader"] = networks.reader(context.setup.reader, context.progress).name
        return used

    def mine(self, context: Context, options: ExtractOptions) -> Result:
        from gleanery.miners.relations import knowledge, parsing

        miner = knowledge.asking(context, options)
        documents, stored = knowledge.documents(context.corpus), context.trained()
        model = knowledge.trained(context)
        lives, others = parsing.sort(documents, miner.analyser, context.progress)
        found, work = miner.extract(lives, model)
        counts = {"documents": len(documents), "biographies": len(lives)}
        report = {
            "skipped": list(map(asdict, others)),
            "counts": counts | work,
            "trained": bool(stored),
            "replaced": list(model.replaces if model else ()),
            "learned": json.loads(stored[1]).get("corrections", []) if stored else [],
        }
        return Result(table.to_facts(found), report=report)

    def complete(self, facts: Sequence[Fact], report: Report) -> Sequence[Fact]:
        return table.completed(facts)

    def arrange(self, sheets: Sequence[Sheet], report: Report) -> Sequence[Sheet]:
        """What the user added goes with its subject's other relations, before the inferred."""
        (sheet,) = sheets
        subjects = dict.fromkeys(fact.fields["subject"][0].text for fact in sheet.facts)
        places = {subject: at for at, subject in enumerate(subjects)}
        facts = sorted(
            sheet.facts, key=lambda f: (places[f.fields["subject"][0].text], bool(f.premises))
        )
        return [replace(sheet, facts=tuple(facts))]

    def patterns(self, context: Context, report: Report) -> Iterator[str]:
        from gleanery.miners.relations import knowledge

        trained = knowledge.trained(context)
        return (each.spelled for each in (trained.patterns if trained else ()))

    def remarks(self, context: Context, answer: Extracted) -> Iterator[str]:
        yield from notes.skipped(answer.skipped)
        if answer.report.get("trained"):
            made = set(notes.labels(context.corrections()))
            yield from notes.of_model(
                made, set(answer.report["learned"]), answer.report.get("replaced", ())
            )
        named, unasked = answer.options.relations, answer.counts.get("questions left unasked", 0)
        yield from notes.of_named(named, {each.relation for each in answer}, unasked)
        if skimmed := answer.counts.get("biographies skimmed"):
            yield Note("skimmed", _SKIMMED, count=skimmed)
        if not answer.sheets[0].facts and answer.counts.get("biographies"):
            yield Note("none-sure", _NONE_SURE, least=answer.options.min_confidence)


RELATIONS = Relations()
