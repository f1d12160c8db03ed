"""Builds the shipped lexicon and weights from parallel texts. See docs/search.md."""
