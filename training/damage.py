"""What happens to a passage on its way into another book."""

import random
import re

_MISREADINGS = {"e": "c", "n": "u", "i": "l", "l": "1", "h": "b"}


def misread(text: str, chance: random.Random) -> str:
    """As OCR reads old print."""
    text = re.sub(r"s(?=[a-zé])", lambda _: "f" if chance.random() < 0.7 else "s", text)
    return re.sub("[enilh]", lambda letter: _MISREADINGS[letter[0]] if chance.random() < 0.02 else letter[0], text)


def adapt(text: str, own_text: str, chance: random.Random) -> str:
    """A rough likeness of free adaptation: phrases are dropped, moved, and replaced by phrases of `own_text`."""
    words, own = (re.sub(r"[.!?;:…]", "", each).split() for each in (text, own_text))
    phrases = []
    while words:
        length = chance.randint(3, 8)
        phrases.append(words[:length])
        words = words[length:]
    kept = [each for each in phrases if chance.random() < 0.65] or phrases[:1]
    if len(kept) > 2 and chance.random() < 0.4:
        kept.append(kept.pop(chance.randrange(len(kept))))
    for _ in range(round(len(phrases) * chance.uniform(0, 0.5))):
        start = chance.randrange(len(own))
        kept.insert(chance.randint(0, len(kept)), own[start : start + chance.randint(3, 8)])
    adapted = " ".join(word for phrase in kept for word in phrase).rstrip(",")
    return adapted[:1].upper() + adapted[1:] + "."
