"""The terms in which things are described: roles, forms, shapes of expectation, and what the registries know."""
