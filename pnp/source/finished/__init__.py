"""Cards that are pictures already: a folder of them, a PDF, or a Tabletop Simulator save."""
