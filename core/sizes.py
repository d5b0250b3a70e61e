"""Numbers of bytes, as people say them."""


def size_text(size_bytes: int) -> str:
    megabytes = round(size_bytes / 1e6)
    return f"{megabytes} MB" if megabytes < 1000 else f"{size_bytes / 1e9:.1f} GB"
