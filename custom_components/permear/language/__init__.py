"""Every word that a resident reads or says. A language is one folder here, and the code names none but English."""
