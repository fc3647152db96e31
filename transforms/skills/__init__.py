"""Glued lists to items, and items to canonical skills."""
