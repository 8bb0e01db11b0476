"""What reviewers say about other games."""
