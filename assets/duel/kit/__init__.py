"""Modelling, rigging and export tools that know nothing of any one model."""
