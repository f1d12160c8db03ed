"""A project's own word vectors, from a file or from its texts, in the form that `WordVectors` loads."""

import codecs
import gzip
import io
import itertools
import re
import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.language.lexicon import pack_words
from plagiarism.engine.language.terms import Translator
from plagiarism.engine.parallel import CORES, slices

# Files list the commonest words first, and a passage has few others.
KEPT_WORDS = 100_000
MAX_DIMENSIONS = 1024
FEWEST_TERMS, MOST_TERMS = 5000, 3_000_000
# Models for Russian and Ukrainian often write "слово_NOUN".
_TAG = re.compile("_[A-Z]+$")


class StoredVectors(NamedTuple):
    data: bytes
    words: int


def read_vectors(path: Path, name: str) -> StoredVectors:
    """A file in word2vec's format: binary if `name` has ".bin" in it, and gzipped if it ends in ".gz"."""
    from gensim.models import KeyedVectors

    opener: Any = gzip.open if name.lower().endswith(".gz") else open
    try:
        with opener(path, "rb") as file, tempfile.NamedTemporaryFile() as head:
            head.write(header := file.readline(100).removeprefix(codecs.BOM_UTF8))
            _, dimensions = map(int, header.split())
            if not 0 < dimensions <= MAX_DIMENSIONS:
                raise TranslatioError(f"{name} has vectors of {dimensions} dimensions; the limit is {MAX_DIMENSIONS}.")
            # gensim gets only as much as the kept words can take. It would read on for a word's end without limit.
            is_binary = ".bin" in name.lower()
            for _ in range(KEPT_WORDS):
                head.write(file.read(100 + dimensions * (4 if is_binary else 14)))
            head.flush()
            keyed = KeyedVectors.load_word2vec_format(
                head.name, binary=is_binary, limit=KEPT_WORDS, unicode_errors="replace"
            )
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise TranslatioError(
            f"{name} is not a whole file in word2vec's format, which starts with its numbers of words and dimensions. "
            "Save it with gensim's save_word2vec_format, as .txt or .vec for text or as .bin for binary."
        ) from error
    # Where a word occurs with and without a capital, the commoner wins.
    rows = {_TAG.sub("", word).lower(): row for word, row in reversed(keyed.key_to_index.items()) if word}
    vectors = keyed.vectors[list(rows.values())]
    if not rows or not np.isfinite(vectors).all():
        raise TranslatioError(f"{name} holds no vectors, or values that are not numbers.")
    return _stored(list(rows), vectors)


def train_vectors(texts: Iterable[tuple[str, str]], translator: Translator) -> StoredVectors:
    """Skip-gram vectors from (text, language) pairs. All is translated first, so the languages share one space."""
    from gensim.models import Word2Vec

    terms = (
        term.english
        for text, language in texts
        for part in slices(len(text), 100_000)
        for term in translator.terms(translator.modern_words(text[part], language), language).values()
    )
    words = list(itertools.islice(terms, MOST_TERMS))
    if len(words) < FEWEST_TERMS or len(set(words)) > len(words) * 0.9:
        raise TranslatioError(
            f"Training word vectors needs {FEWEST_TERMS:,} words of running text; these have {len(words):,}."
        )
    epochs = min(max(MOST_TERMS // len(words), 3), 20)
    lines = [words[part] for part in slices(len(words), 1000)]
    keyed = Word2Vec(lines, vector_size=100, sg=1, min_count=2, epochs=epochs, workers=CORES, seed=0).wv
    # From a small corpus all vectors come out pointing much the same way.
    return _stored(keyed.index_to_key[:KEPT_WORDS], (keyed.vectors - keyed.vectors.mean(axis=0))[:KEPT_WORDS])


def _stored(words: list[str], vectors: np.ndarray) -> StoredVectors:
    buffer = io.BytesIO()
    scaled = vectors / np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-9)
    np.savez(buffer, words=pack_words([" ".join(word.split()) for word in words]), vectors=scaled.astype(np.float16))
    return StoredVectors(buffer.getvalue(), len(words))
