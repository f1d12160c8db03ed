"""The document filters in a project: tuning them, and listing its likely translations."""
