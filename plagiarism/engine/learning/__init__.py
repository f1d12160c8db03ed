"""Classifiers trained on labelled pairs."""
