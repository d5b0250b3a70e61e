"""Publishers' checkpoints to the engines' formats, without torch.

A converter runs in the engine process and yields the share of its work that is done.
"""
