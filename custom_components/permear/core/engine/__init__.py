"""The pipeline that live and replay share: states and time in, effects out. Start at `engine.Engine`."""
