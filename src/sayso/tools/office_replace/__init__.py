"""office-replace: `replacing` makes the new copy, and `leftovers` searches it with other code."""
