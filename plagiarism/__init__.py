"""Translatio finds passages that one text took from another, across languages."""
