"""Writes a meeting as its packet: the pages, the anchors and the extraction report."""
