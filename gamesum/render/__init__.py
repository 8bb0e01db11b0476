"""Turns results into words, pages and pictures. Nothing here fetches, stores or counts."""
