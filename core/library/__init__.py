"""A folder of packets: listing, collections, search, open actions and deleting."""
