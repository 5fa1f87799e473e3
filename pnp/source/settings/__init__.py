"""The keys of the project file, as typed values."""
