"""Turning an app's request into stored operations."""
