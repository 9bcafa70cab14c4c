"""The user's files: where they are, how they would change, and the one way that they do."""
