"""Fetching, checking and finding the models that models/catalogue.toml lists."""
