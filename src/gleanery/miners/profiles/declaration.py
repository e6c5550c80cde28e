"""The profile miner, as the registry has it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from gleanery.core.facts import Result
from gleanery.core.sheets import Column, Sheet
from gleanery.miners.base import PARSING, Miner, Report
from gleanery.miners.columns.names import names
from gleanery.miners.context import Context
from gleanery.miners.profiles import sources
from gleanery.miners.profiles.options import Options
from gleanery.miners.profiles.table import TABLE
from gleanery.miners.profiles.views import Profiles


class ProfileMiner(Miner[Options, Profiles]):
    """Fill a row for each document, each member of a class, or each name in a list.

    Example: gleanery profiles --from contracts/ --column parties --column "end date"
    """

    name = command = "profiles"
    label = "Profiles"
    about = "Name what you want to know, and get it for each document, or for each of some names."
    button = "Fill profiles"
    options = Options
    uses = ("from", "reader", *PARSING)
    view = Profiles
    tables = learns_from = (TABLE,)
    sources = ("miners/columns",)

    def prepare(self, context: Context, options: Options) -> Options:
        from gleanery.miners.profiles import inputs

        options, context.notes = inputs.read(options)
        return options

    def identity(self, options: Options) -> dict[str, Any]:
        seeds = {"seeds": _digest(json.dumps(options.seed_rows))} if options.seed_rows else {}
        return super().identity(options) | seeds

    def heading(self, options: Options) -> str:
        several = f"{len(options.names):,} names" if len(options.names) > 2 else ""
        rows = options.members_of or several or " and ".join(options.names)
        return f"Profiles of {rows}" if rows else "Profiles"

    def details(self, options: Options) -> list[str]:
        return list(names(options.columns))

    def depends(self, context: Context, options: Options) -> Mapping[str, str]:
        from gleanery.language.neural import networks

        known = [(miner, sheet.facts) for miner, sheet in sources.facts(context) if sheet.facts]
        members = options.members_of and sources.of_class(context, options.members_of)
        return {
            "model": context.model.name,
            "reader": networks.reader(context.setup.reader, context.progress).name,
            "known": _digest(ascii([known, members])),
        }

    def reusable(self, options: Options, report: Report) -> bool:
        """With a language model, the notes tell what this very call has sent."""
        return not options.llm_model

    def mine(self, context: Context, options: Options) -> Result:
        from gleanery.miners.profiles import miner

        return miner.mine(context, options)

    def describe(self, options: Options, report: Report) -> Sequence[Sheet]:
        columns = (Column(**column) for column in report.get("columns", ()))
        return [replace(TABLE, columns=(*TABLE.columns, *columns))]


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


PROFILES = ProfileMiner()
