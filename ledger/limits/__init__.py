"""What makes mail wait: caps, send windows and pauses."""
