"""One reader for each format, into one located model."""
