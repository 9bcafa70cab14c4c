"""Checks a table against rules, and points at each bad cell with its fix."""
