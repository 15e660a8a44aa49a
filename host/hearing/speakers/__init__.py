"""Tells the table's voices apart."""
