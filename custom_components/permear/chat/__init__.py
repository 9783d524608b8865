"""Conversation: what residents say, and what it changes."""
