"""What residents have told PERMEAR, and finding it again. Start at `store.Facts`."""
