"""Getting something to store in, whatever state the files are in."""
