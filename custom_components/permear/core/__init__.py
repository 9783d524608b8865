"""What is noticed and what is told. It is synchronous, does no I/O, knows no Home Assistant and is handed the time."""
