"""Routines in a conversation: how they are asked for, recorded and planned again."""
