import gc

# Random play keeps many small objects, and Python's default spends a tenth of its time on them.
gc.set_threshold(20_000, 20, 20)
