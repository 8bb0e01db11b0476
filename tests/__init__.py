"""A real package, since textstat installs one called `tests` that would otherwise hide this folder."""
