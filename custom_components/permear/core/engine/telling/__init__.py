"""From open conditions to messages."""
