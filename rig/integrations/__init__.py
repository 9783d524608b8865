"""Custom integrations that the rig links into a configuration directory."""
