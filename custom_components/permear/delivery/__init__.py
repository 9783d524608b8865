"""From a message to a resident: the outbox and its targets."""
