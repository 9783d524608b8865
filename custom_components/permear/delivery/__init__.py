"""From a decision to a resident: wording, the outbox and its targets."""
