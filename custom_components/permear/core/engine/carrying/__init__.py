"""Carrying what is known over to another engine, entity id, clock or unit, or erasing it."""
