"""Naming the known mistakes that a failing solution makes."""
