"""What really changed between two versions of a document."""
