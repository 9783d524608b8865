"""All that a resident, an admin or an automation can have done. Each change takes its actor."""
