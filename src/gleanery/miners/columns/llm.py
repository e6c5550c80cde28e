"""A language model as the oracle: it labels a bounded sample, and the user is told the cost."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean

from gleanery.core.documents import Evidence
from gleanery.core.errors import GleaneryError
from gleanery.core.notes import Note, Parameter, joined
from gleanery.miners.columns.examples import Teaching
from gleanery.miners.columns.llm_options import LanguageModelOptions
from gleanery.miners.columns.llm_prompt import Prompt, Reading, Teacher
from gleanery.miners.columns.llm_replies import Replies
from gleanery.miners.context import Context
from gleanery.web.chat.client import Chat
from gleanery.web.chat.protocol import CHARACTERS_PER_TOKEN, MOST_REPLY_TOKENS, Completion

PATIENCE = 8
"""After so many replies, none of them usable, no more are paid for."""
_SIZED_DOCUMENTS = 200
_FAULTS = {
    "": "not in the form asked for",
    "cut": "cut off as too long",
    "refused": "refused",
    "long": "about a passage too long for its context",
}
_NOTES = {
    "warning-llm-unused": "The language model {model} was not asked: the question gave it no "
    "column to fill, or no passage to read.",
    "llm-sending": "About to send {count:,} passage{s} to {model} at {origin}: about {tokens:,} "
    "tokens with the instructions. Each reply may take up to {most:,}.",
    "llm-sent": "Sent {count:,} passage{s} to {model} at {origin}: {about}{tokens:,} tokens, and "
    "{about}{replied:,} in its replies. Replies from the cache: {cached:,}.",
    "llm-cached": "Nothing was sent to {model}. Replies from the cache: {cached:,}.",
    "warning-llm-unsent": "No address was named, so {model} was not asked about {count:,} "
    "passage{s} of its sample. Asking with {option.llm} would send about {tokens:,} tokens.",
    "llm-taught": "The model has read {share} of the documents' text. Rows that it found: "
    "{events:,}. Values kept: {values:,}. Values dropped as not in their passage: {dropped:,}.",
    "warning-llm-unusable": "Of the model's {count:,} replies, some taught nothing: {faults}.",
    "llm-useless": "The replies of {model} can't be used: {faults}. Try a model that follows "
    "instructions better, or one that thinks less.",
    "llm-failed": "The server of {model} at {origin} {cause}.",
    "llm-interrupted": "{failure} Passages sent: {count:,}. Replies: {replies:,}. These are kept, "
    "so asking again goes on from there.",
    "llm-unanswered": "{failure} Passages sent: {count:,}.",
}


def teacher(context: Context, options: LanguageModelOptions, notes: list[str]) -> Teacher | None:
    """The model, if the question has one. What it is sent is told in `notes`."""
    if not options.llm_model:
        return None
    chat = Chat(options.llm, options.llm_model) if options.llm else None
    notes.append(unused := _note("warning-llm-unused", model=options.llm_model))

    def teach(prompt: Prompt, passages: Sequence[Evidence]) -> Teaching:
        if not (prompt.columns and passages):
            return Teaching()
        notes[:] = [each for each in notes if each is not unused]
        sample = _Sample(context, options.llm_model or "", prompt, passages)
        notes.extend(sample.label(chat, options.llm_passages))
        return sample.teaching()

    return teach


class _Sample:
    """The passages that one model labels for one question, each known by its request."""

    def __init__(
        self, context: Context, model: str, prompt: Prompt, passages: Sequence[Evidence]
    ) -> None:
        self._context, self._model, self._prompt = context, model, prompt
        self._replies = Replies(context.reader_cache(), model, prompt, passages)
        self._readings: dict[str, Reading] = {}
        self._faults: dict[str, str] = {}

    def label(self, chat: Chat | None, size: int) -> list[Note]:
        """With no server, the sample is the best passages that have a reply, wherever they rank."""
        best = list(self._replies.passages)[:size]
        kept = ((r, self._replies.load(r)) for r in (best if chat else self._replies.passages))
        for request, reply in islice(((r, reply) for r, reply in kept if reply), size):
            self._take(request, reply)
        if chat and not self._readings:
            self._faults.clear()  # The server may have been set right since.
        new = [each for each in best if each not in self._readings and each not in self._faults]
        if chat and new:
            notes = [self._send(chat, new)]
        else:
            notes = [self._note("llm-cached", cached=self._size)]
            if new:
                notes.append(self._note("warning-llm-unsent", len(new), tokens=_tokens(new)))
        if self._faults:
            notes.append(self._note("warning-llm-unusable", self._size, faults=self._told_faults))
        return [*notes, self._taught()] if self._readings else notes

    def teaching(self) -> Teaching:
        """In the order of the passages, whichever reply came first."""
        every = self._replies.passages.items()
        read = [(own[0], self._readings[r]) for r, own in every if r in self._readings]
        return Teaching(
            tuple(example for _, reading in read for example in reading.examples),
            tuple(passage for passage, reading in read if reading.complete),
        )

    @property
    def _size(self) -> int:
        return len(self._readings) + len(self._faults)

    @property
    def _told_faults(self) -> str:
        counts = sorted(Counter(self._faults.values()).items())
        return ", ".join(f"{count:,} {_FAULTS.get(kind, kind)}" for kind, count in counts)

    def _take(self, request: str, reply: Completion) -> None:
        passage = self._replies.passages[request][0]
        if not reply.ending and (reading := self._prompt.read(reply.text, passage)):
            self._readings[request] = reading
        else:
            self._faults[request] = reply.ending

    def _send(self, chat: Chat, requests: Sequence[str]) -> Note:
        """Gives the note on what was sent. Each reply is kept as it comes."""
        progress, cached, step = self._context.progress, self._size, "Asking the language model"
        plan = {"tokens": _tokens(requests), "most": MOST_REPLY_TOKENS}
        progress(self._note("llm-sending", len(requests), origin=chat.origin, **plan), 0, None)
        progress(step, 0, len(requests))
        costs: list[tuple[int, int]] = []
        counted = True
        try:
            for at, reply in chat.complete(requests, self._prompt.schema):
                self._replies.save(requests[at], reply)
                self._take(requests[at], reply)
                counted &= bool(reply.tokens)
                costs.append(reply.tokens or (_tokens([requests[at]]), _tokens([reply.text])))
                progress(step, len(costs), len(requests))
                if not self._readings and len(self._faults) >= PATIENCE:
                    chat.stop()
        except GleaneryError as error:
            failure = self._note("llm-failed", origin=chat.origin, cause=str(error))
            code = "llm-interrupted" if costs else "llm-unanswered"
            said = _note(code, failure=failure, count=len(chat.sent), replies=len(costs))
            raise GleaneryError(said) from None
        tokens, replied = map(sum, zip(*costs, strict=True))
        spent = {"about": "" if counted else "about ", "tokens": tokens, "replied": replied}
        sent = self._note("llm-sent", len(costs), origin=chat.origin, cached=cached, **spent)
        if not self._readings or len(costs) < len(requests):
            raise GleaneryError(joined([self._note("llm-useless", faults=self._told_faults), sent]))
        return sent

    def _taught(self) -> Note:
        """The documents' size is estimated from a sample of them."""
        corpus, readings = self._context.corpus, self._readings.values()
        sized = map(corpus.document, corpus.sample(_SIZED_DOCUMENTS))
        whole = len(corpus) * fmean(len(each.title) + len(each.text) for each in sized)
        asked = (*self._readings, *self._faults)
        share = min(1, sum(len(self._replies.passages[each][0].quote) for each in asked) / whole)
        return self._note(
            "llm-taught",
            share=f"about {share:.1%}" if share >= 0.001 else "under 0.1%",
            events=sum(len(each.examples) for each in readings),
            values=sum(each.values for each in readings),
            dropped=sum(each.dropped for each in readings),
        )

    def _note(self, code: str, count: int | None = None, **parameters: Parameter) -> Note:
        if count is not None:
            parameters |= {"count": count, "s": "" if count == 1 else "s"}
        return _note(code, model=self._model, **parameters)


def _note(code: str, **parameters: Parameter) -> Note:
    return Note(code, _NOTES[code], **parameters)


def _tokens(texts: Iterable[str]) -> int:
    return sum(map(len, texts)) // CHARACTERS_PER_TOKEN
