"""The pipeline that live and replay share: events and time in, effects out."""
