"""Detectors of sensors and integrations that fail."""
