"""What a problem is about, who takes it, and how it is being handled."""
