"""Sentences, words, spelling, the lexicon and the sentence encoder."""
