"""Stand-ins for models, for tests that plan but load nothing."""

from models.stock.store import seal

WHISPER = {
    "model.bin": b"weights" * 1000,
    "config.json": b"{}",
    "tokenizer.json": b"{ }",
    "vocabulary.txt": b"hello",
}


def stock(folder, *names):
    for name in names:
        path = folder / name
        folder.mkdir(parents=True, exist_ok=True)
        if path.suffix in (".gguf", ".onnx"):
            path.write_bytes(b"weights" * 1000)
        else:
            path.mkdir()
            for file, data in WHISPER.items():
                (path / file).write_bytes(data)
        seal(path)
