"""The running PERMEAR: its cycles, and the operations that every way in shares."""
