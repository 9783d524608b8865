"""From a sentence to a command, and from its names to entities, with no model."""
