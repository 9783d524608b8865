"""The parts of the cycles that wait on the database or on a model."""
