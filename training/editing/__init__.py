"""Trains the scorers that edit a digest, on model-written references and model-given grades."""
