"""Figures for the pages and for papers."""
