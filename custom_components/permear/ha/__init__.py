"""Reading and calling Home Assistant. All that is private to it, or differs between its versions, is here."""
