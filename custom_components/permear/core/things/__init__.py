"""What each thing is, and what is expected of it."""
