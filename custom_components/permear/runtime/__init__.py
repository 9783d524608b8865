"""The engine and its stores as they run inside Home Assistant."""
