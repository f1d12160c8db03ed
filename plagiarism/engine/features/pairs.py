"""The features of a pair of passages, from their words alone."""

import math
from collections.abc import Sequence

import numpy as np

from plagiarism.engine.language.encoder import encoder
from plagiarism.engine.language.lexicon import shipped_lexicon
from plagiarism.engine.search.evidence import FIT, GAIN, MASS, PARTNER, link_words
from plagiarism.engine.search.index import Document, TextIndex, concept_rarity

# Of a longer pair only the opening is read, in proportion on both sides: the encoder takes no more.
OPENING_CHARACTERS = 900


def describe_pairs(pairs: Sequence[tuple[Document, Document]]) -> list[dict[str, float]]:
    openings = [_openings(pair) for pair in pairs]
    passages = [" ".join(map(side.modern_sentence, range(len(side)))) for pair in openings for side in pair]
    vectors = encoder().encode(passages).astype(np.float32)
    cosines = (vectors[::2] * vectors[1::2]).sum(axis=1)
    features = []
    for pair, (suspect, source), cosine in zip(pairs, openings, cosines, strict=True):
        shorter, longer = sorted(len(side.content) + 1 for side in pair)
        lengths = {"length_ratio": shorter / longer, "length": math.log(shorter)}
        features.append({"encoder": float(cosine), **_link_features(suspect, source), **lengths})
    return features


def _openings(pair: tuple[Document, Document]) -> list[TextIndex]:
    share = OPENING_CHARACTERS / max(OPENING_CHARACTERS, *(len(side.content) for side in pair))
    openings = [Document(side.content[: math.ceil(share * len(side.content))], side.language) for side in pair]
    return [TextIndex.build(opening, shipped_lexicon()) for opening in openings]


def _link_features(suspect: TextIndex, source: TextIndex) -> dict[str, float]:
    words = suspect.tables.words
    ours, theirs = link_words(
        words, suspect.tables, source.tables.words, source.tables, concept_rarity(suspect, source)
    )
    linked = ours[:, FIT] > 0.3
    steps = np.diff(ours[linked & (ours[:, GAIN] > 1), PARTNER])
    return {
        "suspect_coverage": float(ours[:, GAIN].sum() / (ours[:, MASS].sum() + 1)),
        "source_coverage": float(theirs[:, GAIN].sum() / (theirs[:, MASS].sum() + 1)),
        "word_order": float(((steps > 0).sum() + 0.5) / (len(steps) + 1)),
        "shared_names": math.log1p((linked & suspect.tables.names[words]).sum()),
    }
