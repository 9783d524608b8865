"""What code can tell of a resident's or a model's text."""
