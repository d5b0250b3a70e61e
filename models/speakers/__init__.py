"""CAM++ on onnxruntime: how voices sound."""
