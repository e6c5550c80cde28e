"""The library: loads from the store, calls a miner, saves what it found."""

from gleanery.api.knowledge_base import KnowledgeBase
from gleanery.api.results import Table, Tables

__all__ = ["KnowledgeBase", "Table", "Tables"]
