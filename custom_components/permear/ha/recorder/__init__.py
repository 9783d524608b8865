"""Reading the recorder, and keeping residents' words out of it."""
