"""What the features are."""

# Raise this when a feature changes: stored features are then computed again.
FEATURES_VERSION = 1
FEATURES = {
    "encoder": "Cosine of the two passages in LaBSE",
    "suspect_coverage": "Share of the suspect's words that have a counterpart",
    "source_coverage": "Share of the source's words that have a counterpart",
    "word_order": "Share of neighbouring word links that keep their order",
    "shared_names": "Names and numbers on both sides (logarithm)",
    "length_ratio": "The shorter passage's length over the longer's",
    "length": "The shorter passage's length (logarithm)",
}
