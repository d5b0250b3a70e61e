"""Storyboards: sheets of numbered frames from a video, and the account of which were seen."""
