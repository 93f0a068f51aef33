"""The pages of whoever is on call."""
