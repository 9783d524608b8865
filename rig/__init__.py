"""Development tools that run a real Home Assistant around PERMEAR. Nothing here is shipped."""
