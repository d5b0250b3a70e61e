"""Rebuilds the weights that ship in `models/labeller`."""
