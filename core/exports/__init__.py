"""What leaves Minutebook: minutes, trackers, transcripts, pictures and whole packets."""
