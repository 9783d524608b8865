"""The ways in for automations and admins: actions, the panel's commands and the forms."""
