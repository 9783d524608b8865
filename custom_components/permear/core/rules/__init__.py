"""What residents have said about what they want to hear."""
