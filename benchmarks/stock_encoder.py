"""Times sentence-transformers as its users run it. This runs in the peer's own environment.

Arguments: a JSON list of sentences, and the .npz file to write.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

sentences = json.loads(Path(sys.argv[1]).read_text())
model = SentenceTransformer("sentence-transformers/LaBSE", device="cpu")
model.encode(sentences[:32])
started = time.perf_counter()
vectors = model.encode(sentences)
np.savez(sys.argv[2], vectors=vectors, seconds=time.perf_counter() - started)
