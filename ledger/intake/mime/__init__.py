"""Mail that arrives as a MIME message, turned into what the HTTP API would have been sent."""
