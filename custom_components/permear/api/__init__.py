"""The ways in for automations and pages: actions, the panel's commands and the forms."""
