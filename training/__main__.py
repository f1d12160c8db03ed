"""python -m training DATA WORK: rebuilds everything under plagiarism/engine/data."""

import argparse
import zlib
from pathlib import Path

from threadpoolctl import threadpool_limits

from plagiarism.engine.language.lexicon import DATA, Lexicon
from plagiarism.engine.store import FileStore
from training.corpus import load_bitexts
from training.lexicon import LexiconBuilder
from training.networks import train_networks
from training.planting import Problem, make_problems, unrelated_problems

DEALS = 3
# Most pairs of texts that people search share nothing, and the probabilities should expect that.
UNRELATED = 160

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("data", type=Path, help="holds books/ and documents/; nothing else in it is read")
parser.add_argument("work", type=Path, help="keeps vectors and alignments between runs")
parser.add_argument("--networks-only", action="store_true", help="keep the lexicons of an earlier run")
options = parser.parse_args()
options.work.mkdir(parents=True, exist_ok=True)
threadpool_limits(1)

store = FileStore(options.work / "vectors.sqlite3")
bitexts = load_bitexts(options.data, options.work, store)
halves = [[each for each in bitexts if zlib.crc32(each.work.encode()) % 2 == half] for half in (0, 1)]
# The networks must meet a lexicon as users will: on texts that it has not learned from.
held_out = [options.work / f"lexicon-{half}" for half in (0, 1)]
if not options.networks_only:
    builder = LexiconBuilder(bitexts, store)
    builder.write(bitexts, DATA / "lexicon")
    for others, folder in zip(reversed(halves), held_out, strict=True):
        builder.write(others, folder)

lexical: list[list[Problem]] = []
weak: list[Problem] = []
for half, lexicon in zip(halves, map(Lexicon, held_out), strict=True):
    lexical.append([problem for deal in range(DEALS) for problem in make_problems(half, lexicon, deal)])
    weak += make_problems(half[::3], lexicon, DEALS, with_lexicon=False)
unrelated = list(unrelated_problems(lexical[0], lexical[1], UNRELATED))
train_networks([*lexical[0], *lexical[1], *weak], unrelated, store).save(DATA / "weights.npz")
