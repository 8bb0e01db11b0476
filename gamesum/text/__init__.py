"""From a review's raw text to clean sentences that keep their offsets."""
