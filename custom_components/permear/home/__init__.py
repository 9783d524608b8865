"""Reading Home Assistant: what is watched, its state changes and its history."""
