"""Carrying a command out, and answering in words."""
