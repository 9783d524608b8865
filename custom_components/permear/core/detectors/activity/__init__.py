"""Detectors of what opens, runs or moves."""
