"""The library, with every name that the command line and the web app may use."""

from gleanery.api.entity_types import EntityType
from gleanery.api.knowledge_base import KnowledgeBase
from gleanery.api.questions import Question
from gleanery.compute.child import Channel, Child
from gleanery.core import options
from gleanery.core.corrections import Correction
from gleanery.core.documents import Document, Evidence, Field
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.facts import Fact, Value, places
from gleanery.core.notes import Note, Wording, is_warning, joined
from gleanery.core.paths import to_path
from gleanery.core.protocols import Progress
from gleanery.core.rows import Rows
from gleanery.core.shapes import Shape
from gleanery.core.sheets import (
    CONFIDENCE,
    OF_EVERY_ROW,
    PATTERN,
    REPORTED,
    STATUS,
    Column,
    Sheet,
    own_heading,
)
from gleanery.corrections.estimates import Estimate
from gleanery.export import files, formats, json, passages, sheets
from gleanery.export.answer import Answer, Remark, section
from gleanery.export.flat import Grid
from gleanery.export.formats import FORMATS, Format
from gleanery.export.passages import holds, mention
from gleanery.export.text import counted, encodable
from gleanery.formats import addresses
from gleanery.formats.unread import NO_PROSE
from gleanery.ingest import problems
from gleanery.ingest.options import AddOptions
from gleanery.miners import registry
from gleanery.miners.base import Command, Miner, Task
from gleanery.miners.classes.items import Class
from gleanery.miners.classes.views import FoundClasses
from gleanery.miners.events.views import Table, Tables
from gleanery.miners.looping.views import Looped
from gleanery.miners.records.views import Records
from gleanery.miners.relations.views import Extracted
from gleanery.miners.scopes import Crawled, Scoped
from gleanery.miners.site.views import MinedSite
from gleanery.sites.steps import Step
from gleanery.store.browsing import Listed
from gleanery.store.documents import AddReport
from gleanery.store.questions import Asked
from gleanery.store.sources import SourceStatus
from gleanery.store.summary import Summary
from gleanery.web.settings import CrawlSettings

__all__ = [
    "CONFIDENCE",
    "FORMATS",
    "NO_PROSE",
    "OF_EVERY_ROW",
    "PATTERN",
    "REPORTED",
    "STATUS",
    "AddOptions",
    "AddReport",
    "Answer",
    "Asked",
    "Channel",
    "Child",
    "Class",
    "Column",
    "Command",
    "Correction",
    "CrawlSettings",
    "Crawled",
    "Document",
    "EntityType",
    "Estimate",
    "Evidence",
    "Extracted",
    "Fact",
    "Field",
    "Format",
    "FoundClasses",
    "GleaneryError",
    "Grid",
    "KnowledgeBase",
    "Listed",
    "Looped",
    "MinedSite",
    "Miner",
    "Note",
    "Progress",
    "Question",
    "Records",
    "Remark",
    "Rows",
    "Scoped",
    "Shape",
    "Sheet",
    "SourceStatus",
    "Step",
    "Summary",
    "Table",
    "Tables",
    "Task",
    "UsageError",
    "Value",
    "Wording",
    "addresses",
    "counted",
    "encodable",
    "files",
    "formats",
    "holds",
    "is_warning",
    "joined",
    "json",
    "mention",
    "options",
    "own_heading",
    "passages",
    "places",
    "problems",
    "registry",
    "section",
    "sheets",
    "to_path",
]
