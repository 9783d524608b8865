"""All that a resident, an admin or an automation can have done. Each request for a change takes its actor."""
