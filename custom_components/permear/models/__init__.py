"""Calls to the language models that the user picked: what may reach them, and what is believed of their answers."""
