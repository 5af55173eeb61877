"""Lists the real words that lie a typo away from ours: python -m games.language.near_words [FOLDER OF WORD LISTS]

It reads the lists of Debian's packages wamerican, wbritish and wfrench, by default from /usr/share/dict.
"""

import sys
import textwrap
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.engine.box_file import load_box
from games.language.spelling import NEAR_WORDS, slips_allowed, targets_of
from games.language.vocabulary import entries, lexicon_for, vocabularies
from games.language.words import fold

WORD_LISTS = ("american-english", "british-english", "french")
HEADER = """\
# Written by `python -m games.language.near_words`. First the words that a typo can be corrected into; then, after a
# blank line, the real words near them, which are never corrected.
# The real words are a selection from Debian's wamerican and wbritish (SCOWL, copyright Kevin Atkinson and others,
# under its permissive licence) and wfrench (copyright Paul Leyland, GPL-2+).
"""


def main(folder: Path) -> None:
    listed = {word for name in WORD_LISTS for word in (folder / name).read_text(encoding="utf-8").split()}
    listed.update(word for data in vocabularies().values() for word in entries(data.get("unlisted", "")))
    real = sorted({fold(word) for word in listed if word.isalpha()})
    targets = targets_of(lexicon_for(load_box()))
    near = {
        word
        for target in targets
        for word, _, _ in process.extract(
            target, real, scorer=OSA.distance, score_cutoff=slips_allowed(target), limit=None
        )
    }
    blocks = (textwrap.fill(" ".join(sorted(words)), width=120) for words in (targets, near))
    NEAR_WORDS.write_text(HEADER + "\n\n".join(blocks) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/dict"))
