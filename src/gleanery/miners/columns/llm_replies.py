"""A language model's replies, kept with the documents that they are about."""

import json
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import count

from gleanery.core.documents import Evidence
from gleanery.core.protocols import ParseCache
from gleanery.miners.columns.llm_prompt import Prompt
from gleanery.web.chat.protocol import Completion


class Replies:
    """By model and request. Passages with the same words are one request, and each of their
    documents keeps a copy of its reply, which so lasts as long as any of them."""

    def __init__(
        self, cache: ParseCache, model: str, prompt: Prompt, passages: Iterable[Evidence]
    ) -> None:
        self._cache, self._model = cache, model
        self.passages: dict[str, list[Evidence]] = {}
        """By request, in the order given."""
        for passage in passages:
            self.passages.setdefault(prompt.about(passage), []).append(passage)

    def load(self, request: str) -> Completion | None:
        """The latest. Any document that lacks its copy is given one."""
        found = None
        for attempt in count():
            keys = self._keys(request, attempt)
            if not (kept := self._cache.load([key for key, _ in keys])):
                break
            found = next(iter(kept.values()))
            if len(kept) < len(keys):
                self._cache.save((key, doc, found) for key, doc in keys)
        return Completion(*json.loads(found)) if found else None

    def save(self, request: str, reply: Completion) -> None:
        attempts = (self._keys(request, attempt) for attempt in count())
        keys = next(own for own in attempts if not self._cache.load([key for key, _ in own]))
        self._cache.save((key, doc, json.dumps(reply[:2]).encode()) for key, doc in keys)

    def _keys(self, request: str, attempt: int) -> Sequence[tuple[bytes, str]]:
        """With their documents. The first is the same in whichever document the words are met.
        The cache replaces nothing, so a request that is sent again has new ones."""

        def key(*doc: str) -> bytes:
            parts = json.dumps(["chat", self._model, request, attempt, *doc])
            return blake2b(parts.encode(), digest_size=16).digest()

        docs = list(dict.fromkeys(passage.doc for passage in self.passages[request]))
        return [(key(), docs[0]), *((key(doc), doc) for doc in docs)]
