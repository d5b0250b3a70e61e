"""The user's rough notes, and the summary that they steer."""
