"""Writes a checkpoint into the package as int8 ONNX, with its vocabulary and label names."""

import argparse
import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from models.labeller.windows import encoder_input
from training.corpora import LABELS
from training.network import Network
from training.train import plain_tokenizer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", type=Path, default=Path("training/work/labeller.pt"))
    parser.add_argument("--folder", type=Path, default=Path("models/labeller"))
    args = parser.parse_args()
    network = Network().eval()
    network.load_state_dict(torch.load(args.checkpoint))
    sample = tuple(torch.from_numpy(part)[None] for part in encoder_input([[2, 2000], [1, 2001]]))
    with tempfile.TemporaryDirectory() as scratch:
        full, small = Path(scratch, "full.onnx"), Path(scratch, "small.onnx")
        torch.onnx.export(
            network,
            sample,
            full,
            input_names=["tokens", "averaging", "starts"],
            output_names=["labels", "marks"],
            dynamic_axes={"tokens": {1: "T"}, "averaging": {1: "L", 2: "T"}, "starts": {1: "L"}},
            dynamo=False,
        )
        # Seven bits cannot overflow on processors without VNNI, so all give the same labels.
        quantize_dynamic(
            full,
            small,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
        model = onnx.load(small)
    onnx.helper.set_model_props(model, {"labels": " ".join(LABELS)})
    onnx.save(model, args.folder / "labeller.onnx")
    plain_tokenizer().save(str(args.folder / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    main()
