"""What the user chooses about a language model."""

from dataclasses import dataclass, replace

from gleanery.core import arguments
from gleanery.core.errors import UsageError
from gleanery.core.notes import Note
from gleanery.core.options import COUNT, TEXT, option
from gleanery.miners.scopes import Scoped

PASSAGES = 100
MOST_PASSAGES = 2000
LONGEST_MODEL_NAME = 300
_SECTION = "Language model"


def _address(name: str, given: object) -> str:
    from gleanery.web.chat import address

    return str(address.parse(arguments.text(name, given)))


def _model(name: str, given: object) -> str:
    model = arguments.text(name, given).strip()
    if not (model.isprintable() and 0 < len(model) <= LONGEST_MODEL_NAME):
        raise arguments.wrong(name, given, f"a name of up to {LONGEST_MODEL_NAME} characters")
    return model


def _passages(name: str, given: object) -> int:
    if (count := arguments.positive(name, given)) > MOST_PASSAGES:
        raise arguments.wrong(name, given, f"at most {MOST_PASSAGES:,}")
    return count


@dataclass(frozen=True, kw_only=True)
class LanguageModelOptions(Scoped):
    """The options of a question that a language model helps with."""

    llm: str | None = option(
        None,
        replace(TEXT, check=_address),
        "Send a sample of sentences to the language model at this address, and learn from it.",
        "Server address",
        hint="Sentences of your documents are sent there. It is not saved with the question.",
        placeholder="http://localhost:11434/v1",
        metavar="URL",
        section=_SECTION,
        keeping="no",
    )
    """Never saved, so that only the call that names it can send anything."""
    llm_model: str | None = option(
        None,
        replace(TEXT, check=_model),
        "That model's name. Without an address, only its earlier replies are used.",
        "Model name",
        hint="Without an address, only its earlier replies are used.",
        metavar="NAME",
        section=_SECTION,
        keeping="id unless default",
    )
    llm_passages: int = option(
        PASSAGES,
        replace(COUNT, check=_passages),
        "The most sentences that it is asked about.",
        "Most passages to send",
        hint="Each is one sentence, and about 200 tokens with its instructions.",
        section=_SECTION,
        keeping="id unless default",
        told="{:,} passages for the model",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.llm_model and (self.llm or self.llm_passages != PASSAGES):
            template = "Name the language model in {option.llm_model}, as its server calls it."
            raise UsageError(Note("llm-unnamed", template))
