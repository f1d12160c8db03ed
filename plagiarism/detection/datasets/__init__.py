"""Labelled pairs as rows, live or frozen."""
