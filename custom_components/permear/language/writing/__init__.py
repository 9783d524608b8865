"""Findings, messages, rules and habits in a language's words."""
