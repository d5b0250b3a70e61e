"""The built-in domains, as YAML."""
