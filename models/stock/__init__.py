"""What lies behind the shelf: the catalogue, the models folder, the choice and the downloads."""
