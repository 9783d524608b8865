"""What a turn's prompt says of the home."""
