"""A small parallel corpus, made up word for word from a list that the lexicon knows."""

import random

WORDS = [
    each.split(":")
    for each in [
        "dog:chien",
        "cat:chat",
        "horse:cheval",
        "bread:pain",
        "wine:vin",
        "river:rivière",
        "mountain:montagne",
        "king:roi",
        "queen:reine",
        "church:église",
        "garden:jardin",
        "window:fenêtre",
        "door:porte",
        "sword:épée",
        "ship:navire",
        "sea:mer",
        "tree:arbre",
        "flower:fleur",
        "sun:soleil",
        "moon:lune",
        "star:étoile",
        "book:livre",
        "letter:lettre",
        "soldier:soldat",
        "doctor:médecin",
        "priest:prêtre",
        "village:village",
        "war:guerre",
        "peace:paix",
        "night:nuit",
        "winter:hiver",
        "snow:neige",
        "rain:pluie",
        "fire:feu",
        "stone:pierre",
        "silver:argent",
        "blood:sang",
        "heart:cœur",
        "hand:main",
        "head:tête",
        "bird:oiseau",
        "fish:poisson",
        "wolf:loup",
        "forest:forêt",
        "castle:château",
        "bridge:pont",
        "island:île",
        "storm:tempête",
        "milk:lait",
        "cheese:fromage",
        "hat:chapeau",
        "shoe:chaussure",
        "knife:couteau",
        "mirror:miroir",
        "candle:bougie",
        "wall:mur",
        "roof:toit",
        "sister:sœur",
        "uncle:oncle",
        "thief:voleur",
    ]
]


def parallel_files(count, length=240):
    """By name, such as "story3.fr.txt": the text."""
    chance, files = random.Random(0), {}
    for number in range(count):
        words = chance.choices(chance.sample(WORDS, 18), [1 / rank for rank in range(1, 19)], k=length + 9 * number)
        for side, (language, joint) in enumerate((("en", " and the "), ("fr", " et le "))):
            files[f"story{number}.{language}.txt"] = joint.join(word[side] for word in words) + ".\n"
    return files
