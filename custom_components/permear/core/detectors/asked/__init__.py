"""Detectors of what a resident, or an automation, has asked to be told."""
