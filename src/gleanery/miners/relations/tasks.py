"""The commands that train, show, score, save and delete a knowledge base's one model."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.notes import Note
from gleanery.core.paths import to_path
from gleanery.export.flat import Grid, Series, single
from gleanery.export.text import counted
from gleanery.miners.base import PARSING, NoOptions, Task
from gleanery.miners.context import Context
from gleanery.miners.relations import notes
from gleanery.miners.relations.options import EvaluateOptions, ModelFile, TrainOptions
from gleanery.miners.relations.views import Patterns, Scores, Trained

_NOTHING_TO_LEARN = (
    "There is nothing to train on. Give a file of labelled biographies or a table with "
    "{option.facts}, or correct some relations. "
    "{action.relations_extract} also works untrained."
)
_WOULD_LOSE = (
    "Nothing was trained: with no file to learn from, the model would lose relations that are "
    "found now ({lost}). Give a file of labelled biographies, or a table with {option.facts}."
)
_NO_PATHS = "The model was trained with {option.paths:off}. Train it again without that."
_NO_PATTERNS = (
    "No labelled mention was joined to its subject by a path. "
    "Train on the biographies of people who are related to one another."
)
_UNTRAINED = "There is no trained model, so these are the scores of untrained extraction."


class Train(Task[TrainOptions, Trained]):
    """Train on labelled biographies, or on the stored ones as known facts label them.

    Example: gleanery relations train --from biographies/ --facts facts.csv
    """

    command = "relations train"
    name = "train"
    label = "Teach other relations"
    button = "Train"
    options = TrainOptions
    uses = ("from", *PARSING)

    def doing(self, given: Mapping[str, Any]) -> str:
        return "Learning relations"

    def run(self, context: Context, options: TrainOptions) -> Trained:
        from gleanery.miners.relations import files, knowledge, model
        from gleanery.miners.relations.settings import Settings

        labelled = files.read_labelled(to_path(options.labelled)) if options.labelled else ()
        facts = files.read_facts(to_path(options.facts)) if options.facts else None
        settings, context.creates = Settings(paths=options.paths), bool(labelled)
        settings = settings if options.induction else replace(settings, induction=None)
        miner = knowledge.extractor(context, settings, facts)
        learned = notes.labels(context.corrections())
        if not (labelled or miner.known or learned):
            raise UsageError(Note("nothing-to-learn", _NOTHING_TO_LEARN))
        has_table = bool(context.known_facts() if facts is None else facts)
        if learned and not (labelled or has_table):  # Else the other answers' facts would rule.
            miner = replace(miner, known=())
        from_file = 0
        if labelled:
            course = miner.from_labels(labelled)
            from_file = len(course.annotations)
            if learned:
                course = miner.corrected(course, knowledge.documents(context.corpus))
        else:
            course = miner.from_facts(knowledge.documents(context.corpus))
        before = None if options.labelled or options.facts else knowledge.trained(context)
        from_a_file = before and not json.loads(_model_text(context)).get("repeatable")
        if before and from_a_file and (lost := set(before.relations).difference(course.labels)):
            raise UsageError(Note("would-lose", _WOULD_LOSE, lost=", ".join(sorted(lost))))
        trained = miner.train(course)
        about = {"corrections": learned, "repeatable": not labelled}
        context.keep_trained(
            json.dumps(model.to_plain(trained) | {name: v for name, v in about.items() if v}),
            None if facts is None else [(*fact.key, fact.found_by[0]) for fact in facts],
            {each.article.document.id for each in course.annotations[from_file:]},
        )
        patterns = len(trained.patterns)
        return Trained(course.biographies, course.labels, patterns, notes.few(course.notes))

    def tell(self, options: TrainOptions, outcome: Trained) -> str:
        labels = outcome.labels
        return (
            f"Learned {counted(len(labels), 'relation')} and "
            f"{counted(outcome.patterns, 'pattern')} from "
            f"{counted(sum(labels.values()), 'label')} in "
            f"{counted(outcome.biographies, 'biography', 'biographies')}.\n"
            + ", ".join(f"{relation} {count:,}" for relation, count in labels.items())
        )


class ListPatterns(Task[NoOptions, Patterns]):
    """List the mined paths, each with its weight, its support and an example.

    Example: gleanery relations patterns --rows 50
    """

    command = "relations patterns"
    options = NoOptions
    view = Patterns

    def run(self, context: Context, options: NoOptions) -> Patterns:
        from gleanery.miners.relations import model

        trained = model.from_plain(json.loads(_model_text(context)))
        found, said = trained.patterns, []
        if not trained.with_paths:
            said.append(Note("no-paths", _NO_PATHS))
        elif not found:
            said.append(Note("no-patterns", _NO_PATTERNS))
        columns = [
            single("relation", (p.relation for p in found)),
            Series("path", [p.path for p in found], several=True, separator=" → "),
            Series("given", [p.given for p in found], several=True, separator=" and "),
            single("weight", (p.weight for p in found), True),
            single("support", (p.support for p in found), True),
            single("pairs", (p.pairs for p in found), True),
            Series("example", [p.example for p in found], several=True, separator=" → "),
        ]
        return context.listing(Patterns, Grid("patterns", columns), found, said)


class Evaluate(Task[EvaluateOptions, Scores]):
    """Score extraction against a file of labelled biographies, by relation.

    Example: gleanery relations evaluate held-out.jsonl
    """

    command = "relations evaluate"
    options = EvaluateOptions
    uses = ("reader", *PARSING)
    view = Scores
    rows = 1000

    def run(self, context: Context, options: EvaluateOptions) -> Scores:
        from gleanery.miners.relations import evaluation, files, knowledge

        labelled, context.creates = files.read_labelled(to_path(options.labelled)), True
        miner = knowledge.asking(context, options)
        trained = knowledge.trained(context)
        lives, skipped = miner.lives_of(labelled)
        triples, _ = miner.extract(lives, trained)
        names = {label.relation for each in labelled for label in each.labels}
        names.update(trained.relations if trained else ())
        scores = evaluation.score((t for t in triples if t.relation in names), labelled)
        said = list(notes.skipped(skipped))
        if unscored := sorted({triple.relation for triple in triples} - names):
            template = "Not scored, as the file has no such label: {names}."
            said.append(Note("unscored", template, names=", ".join(unscored)))
        if not trained:
            said.append(Note("untrained", _UNTRAINED))
        every = [evaluation.total(scores), *scores]
        rows = [score.to_dict() for score in every]
        grid = Grid.of("scores", list(rows[0]), (list(row.values()) for row in rows))
        return context.listing(Scores, grid, every, said)


class ExportModel(Task[ModelFile, None]):
    """Save the trained model as JSON.

    Example: gleanery relations export model.json
    """

    command = "relations export"
    options = ModelFile

    def run(self, context: Context, options: ModelFile) -> None:
        from gleanery.export import files

        files.write_data(to_path(options.path), _model_text(context), context.setup.path)

    def tell(self, options: ModelFile, outcome: None) -> str:
        return f"Wrote the model to {options.path}."


class ImportModel(Task[ModelFile, tuple[str, ...]]):
    """Put an exported model in the place of this knowledge base's own.

    Example: gleanery relations import model.json
    """

    command = "relations import"
    options = ModelFile

    def run(self, context: Context, options: ModelFile) -> tuple[str, ...]:
        from gleanery.miners.relations import files, model

        trained, context.creates = model.from_plain(files.read_model(to_path(options.path))), True
        context.keep_trained(json.dumps(model.to_plain(trained)))
        return trained.relations

    def tell(self, options: ModelFile, outcome: tuple[str, ...]) -> str:
        return f"Imported a model of {counted(len(outcome), 'relation')}."


class Forget(Task[NoOptions, bool]):
    """Delete the trained model, the table of facts and the relations, to extract untrained again.

    Example: gleanery relations forget
    """

    command = "relations forget"
    options = NoOptions

    def run(self, context: Context, options: NoOptions) -> bool:
        context.forget_answers()
        return context.forget_trained()

    def tell(self, options: NoOptions, outcome: bool) -> str:
        return "Deleted the model and its facts." if outcome else "There was no model."


def _model_text(context: Context) -> str:
    if stored := context.trained():
        return stored[1]
    template = "{path} has no model for relations. Train one with {action.relations_train}."
    raise GleaneryError(Note("no-model", template, path=context.setup.path))
