"""Tells which language a text is in."""

from collections import Counter

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from plagiarism.engine.language.names import LANGUAGES
from plagiarism.engine.language.words import respell, tidy
from plagiarism.engine.parallel import load_once

SAMPLES, SAMPLE_LENGTH = 15, 600


@load_once
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(list(LANGUAGES))
    return identifier


def identify_language(text: str) -> str:
    """The language of most of the text. Samples vote, because a preface or licence is often in another."""
    votes: Counter[str] = Counter()
    for start in range(0, len(text), max(SAMPLE_LENGTH, len(text) // SAMPLES)):
        sample = respell(text[start : start + SAMPLE_LENGTH], tidy)
        votes[_identifier().classify(sample)[0]] += len(sample)
    return votes.most_common(1)[0][0]
