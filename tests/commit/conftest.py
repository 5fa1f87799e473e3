from tests.orchard import contents, orchard  # noqa: F401
