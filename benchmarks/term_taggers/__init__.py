"""The data, features and taggers that benchmarks.aspect_terms compares."""
