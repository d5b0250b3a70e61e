"""Whisper on CTranslate2: from samples to timed words."""
