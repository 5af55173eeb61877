"""Fuzzes the order reader: pip install atheris, then python -m tests.fuzz.reader -max_total_time=600

A text is read or asked about; what was read prints as text that reads the same; every suggestion reads.
"""

import sys

import atheris
import django
from django.conf import settings

with atheris.instrument_imports(include=["games.language"]):
    from games.language import Unclear, read, write

from games.language.vocabulary import lexicon_for
from tests.engine.positions import BOX
from tests.language.batches import FILES, cases
from tests.language.scenes import scene

SCENES = ["night", "later", "market", "bazaar", "loot", "invitation"]
PHRASES = [case.text for path in FILES for case in cases(path)]
WORDS = sorted({word for text in PHRASES for word in text.split(" ")} | set(lexicon_for(BOX).spellings.values()))


def text_from(data):
    """A known phrase with words put in, taken out or garbled, which gets deeper than raw bytes do."""
    words = data.PickValueInList(PHRASES).split(" ")
    while data.remaining_bytes():
        place, change = data.ConsumeIntInRange(0, len(words)), data.ConsumeIntInRange(0, 5)
        if change == 0:
            del words[place : place + 1]
        elif change == 1:
            words.insert(place, data.ConsumeUnicode(4))
        elif change == 2:
            words.insert(place, data.PickValueInList(PHRASES))
        else:
            words.insert(place, data.PickValueInList(WORDS if change > 3 else list("\n,.:?#+/123")))
    return " ".join(words)


def check(raw):
    data = atheris.FuzzedDataProvider(raw)
    context = scene(data.PickValueInList(SCENES), language=data.PickValueInList(["en", "fr"]))
    text = text_from(data)
    try:
        reading = read(text, context)
    except Unclear as unclear:
        for suggestion in unclear.suggestions:
            again = read(suggestion, context)
            assert again.orders or again.service_orders, (text, suggestion)
        return
    again = read(write((*reading.orders, *reading.service_orders), context), context)
    assert (again.orders, again.service_orders) == (reading.orders, reading.service_orders), text


if __name__ == "__main__":
    settings.configure()
    django.setup()
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
