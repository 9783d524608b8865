"""What deserves attention: habits, detectors, rules and the filter. No I/O and no Home Assistant."""
