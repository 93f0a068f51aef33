"""Whether mail is flowing."""
