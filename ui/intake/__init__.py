"""From a drop to a packet: the preview and the queue."""
