"""The fast exact-cover search, in NumPy. Start with batches.py."""
