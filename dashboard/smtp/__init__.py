"""SMTP intake: the second way in, for apps that cannot be pointed at the HTTP API."""
