"""What is watched, and its state changes."""
