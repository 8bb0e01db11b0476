"""The things that opinions name: finding them in a sentence, and counting them over a game."""
