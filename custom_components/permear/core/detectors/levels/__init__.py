"""Detectors of what is too high, too low or on its way there."""
