"""Steam as a source of games and reviews."""
