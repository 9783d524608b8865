"""When the cycles are due, and the engine's part in Sleep and Systems."""
