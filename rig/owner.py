"""The login of a rig's owner. It is no secret: the server can be reached from this machine only."""

USERNAME = "demo"
PASSWORD = "demo"
