"""A page's tables: those in a grid, those between lines across, and those that only line up."""
