"""English synonyms: two words are synonyms if one of WordNet's synsets holds both."""

import gzip
from collections import defaultdict

from plagiarism.engine.language.lexicon import DATA
from plagiarism.engine.parallel import load_once

# A synset on each line, after WordNet's licence.
SYNSETS = DATA / "synsets.txt.gz"


@load_once
def _synsets() -> dict[str, list[str]]:
    by_word = defaultdict(list)
    for line in gzip.decompress(SYNSETS.read_bytes()).decode().splitlines():
        if not line.startswith("#"):
            for word in line.split():
                by_word[word].append(line)
    return dict(by_word)


def synonyms(lemma: str) -> set[str]:
    return {word for synset in _synsets().get(lemma, ()) for word in synset.split()}
