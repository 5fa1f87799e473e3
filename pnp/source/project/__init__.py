"""A project file and its lists, made into a `Project`."""
