"""What is known of each watched entity and of the house: its state, its habits and what is usual."""
