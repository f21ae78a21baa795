"""The search for a formation, recorded step by step and shown as a page."""
