"""Trains the writer's adapter."""
