"""Seeing content, and getting rid of it."""
