"""Predicts how helpful a review is, and turns predictions and votes into weights."""
