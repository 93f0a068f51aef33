"""The pages that managers review."""
