"""Data only: the catalogue of models."""
