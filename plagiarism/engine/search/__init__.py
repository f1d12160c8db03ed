"""The staged search: seeds, sentence alignment, passage scores."""
