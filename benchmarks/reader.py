"""The reader against the same model in PyTorch, through `transformers`, on one core.

python benchmarks/reader.py TOPICS [--torch PYTHON]

TOPICS is a folder with `docs.jsonl.gz`, `events.jsonl` and `topics.json`. Each labelled value
gives a question by its column's name, about the sentence that has it. PYTHON has `torch` and
`transformers`, which Gleanery doesn't need.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import timing

from gleanery.core.protocols import quiet
from gleanery.language import names, sentences
from gleanery.language.neural import inference, networks

QUESTIONS = 400
IN_PYTORCH = """
import json, sys, time, torch, transformers
torch.set_num_threads(1)
name, asked, longest = json.load(sys.stdin)
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
model = transformers.AutoModelForQuestionAnswering.from_pretrained(name).eval()

@torch.inference_mode()
def answer(question, passage):
    tokens = tokenizer(question, passage, return_tensors="pt", return_offsets_mapping=True)
    inside = torch.tensor([part == 1 for part in tokens.sequence_ids()])
    offsets = tokens.pop("offset_mapping")[0][inside].tolist()
    scores = model(**tokens)
    pairs = scores.start_logits[0][inside, None] + scores.end_logits[0][None, inside]
    allowed = torch.ones_like(pairs).triu().tril(longest).bool()
    first, last = divmod(int(pairs.masked_fill(~allowed, -torch.inf).argmax()), len(offsets))
    return passage[offsets[first][0] : offsets[last][1]]

answer(*asked[0])
start = time.process_time()
answers = [answer(*each) for each in asked]
print(json.dumps([time.process_time() - start, answers]))
"""


def questions(folder: Path) -> list[tuple[str, str, list[str]]]:
    """A seeded sample of (question, sentence, the right answers)."""
    documents = map(json.loads, timing.read_lines(folder / "docs.jsonl.gz", None))
    texts = {each["id"]: each["text"] for each in documents}
    topics = {each["type"]: each for each in json.loads((folder / "topics.json").read_bytes())}
    found = []
    for event in map(json.loads, timing.read_lines(folder / "events.jsonl", None)):
        text, trigger = texts[event["doc"]], "".join(event["triggers"][:1])
        own = [text[a:b] for a, b in sentences.split(text) if trigger in text[a:b]]
        for role, name in topics.get(event["type"], {}).get("columns", {}).items():
            right = [alias for value in event["roles"].get(role, ()) for alias in value]
            if passage := next((s for s in own if any(each in s for each in right)), None):
                question = f"What is the {name} in “{trigger}”?"
                found.append((question, " ".join(passage.split()), right))
    return random.Random(0).sample(found, min(len(found), QUESTIONS))


def f1(answer: str, right: str) -> float:
    """Over their words."""
    given, wanted = Counter(names.words(answer)), Counter(names.words(right))
    return 2 * (given & wanted).total() / max(given.total() + wanted.total(), 1)


def measure(folder: Path, python: str) -> Iterator[str]:
    asked, reader = questions(folder), networks.reader(None, quiet)
    lines = [f"{question}\n{passage}" for question, passage, _ in asked]
    inference.answer_batch(reader, lines[:1])
    start = time.process_time()
    replies = [json.loads(each)[1] for each in inference.answer_batch(reader, lines)]
    seconds = time.process_time() - start
    ours = [a[1][r[0][0] : r[0][1]] if r else "" for a, r in zip(asked, replies, strict=True)]
    order = json.dumps([networks.READER, [each[:2] for each in asked], inference.LONGEST_ANSWER])
    done = subprocess.run([python, "-c", IN_PYTORCH], input=order, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    plain, theirs = json.loads(done.stdout)
    yield f"{len(asked)} questions, in CPU time: PyTorch {plain:.1f} s, Gleanery {seconds:.1f} s"
    yield f"times faster: {plain / seconds:.2f}"
    for name, answers in (("PyTorch", theirs), ("Gleanery", ours)):
        pairs = zip(answers, asked, strict=True)
        yield f"F1 of {name}: {fmean(max(f1(a, r) for r in right) for a, (*_, right) in pairs):.3f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("topics", type=Path)
    parser.add_argument("--torch", default=sys.executable)
    args = parser.parse_args()
    print(*measure(args.topics, args.torch), sep="\n")
