"""The commands that do more than one call."""
