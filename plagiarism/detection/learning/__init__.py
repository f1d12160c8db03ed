"""Features, classifiers and what they are made from."""
