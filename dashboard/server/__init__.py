"""The web processes: an event loop waits for clients, so that threads only ever do work."""
