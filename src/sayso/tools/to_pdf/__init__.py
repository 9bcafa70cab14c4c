"""Office documents to PDF. A converter makes it, and `checking` refuses one that lost text."""
