"""Finding what a person does by hand soon after something else happens."""
