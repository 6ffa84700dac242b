"""Turning models into triangles."""
