"""Scores the model-labelled phrases in `phrases/`: python -m tests.language.batches [FILE...]

`[market fr]` names a scene and the writer's language. Each line under it is `text => label`, where `\\n` is a line
break. The label is the same orders in plain form, `?` if the service must ask, or `-` if nothing may be played.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import django
from django.conf import settings

from games import engine
from games.language import Context, Unclear, read
from tests.language.scenes import scene

FILES = sorted((Path(__file__).parent / "phrases").glob("*.txt"), key=lambda path: int(path.name.partition("-")[0]))


@dataclass(frozen=True)
class Case:
    text: str
    label: str
    context: Context

    @property
    def is_order(self):
        return self.label not in ("?", "-")


def cases(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("[") and " => " not in line:
            name, language = line.strip("[]").split()
        elif " => " in line:
            text, _, label = line.replace("\\n", "\n").rpartition(" => ")
            yield Case(text, label, scene(name, language=language))


def meaning(text, context):
    reading = read(text, context)
    orders = engine.numbered(context.view, reading.orders) if context.view else reading.orders
    return (*orders, *reading.service_orders)


def fault_of(case):
    """None, or one of "refused", "unasked" and "misread" with what the reader said."""
    wanted = meaning(case.label, case.context) if case.is_order else ()
    assert bool(wanted) == case.is_order, case.label
    try:
        got = meaning(case.text, case.context)
    except Unclear as unclear:
        return ("refused", f"{unclear.reason} [{unclear.line}]") if case.is_order else None
    if not got:
        return None if case.label == "-" else ("refused" if case.is_order else "unasked", "no order")
    return None if got == wanted else ("misread", got)


def main(paths):
    settings.configure()
    django.setup()
    for path in paths:
        batch = list(cases(path))
        faults = [(case, *fault) for case in batch if (fault := fault_of(case))]
        for case, kind, detail in faults:
            print(kind, repr(case.text), detail)
        orders = sum(case.is_order for case in batch)
        missed = sum(case.is_order for case, _, _ in faults)
        misread = sum(kind == "misread" for _, kind, _ in faults)
        print(f"{path.name}: {orders - missed} of {orders} orders understood; {misread} of {len(batch)} texts misread")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or FILES)
