"""Episodes in which mail gets through, or is stranded, because something is broken."""
