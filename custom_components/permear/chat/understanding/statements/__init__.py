"""Statements, which become facts: their anatomy, what their pronouns and days stand for, and what they put right."""
