"""Polarity toward one target in a sentence: the public sets, a rule baseline and two networks."""
