"""PERMEAR learns what is normal in a home and tells residents the few things that matter."""
