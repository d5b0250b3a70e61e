"""Writes a checkpoint of the labeller or the pointer into the package, as int8 ONNX."""

import argparse
import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quant_pre_process, quantize_dynamic

from models.labeller.windows import encoder_input
from models.pointer.inputs import FEATURES
from training import vocabulary
from training.corpora import LABELS
from training.network import Network
from training.pointer import network as pointer


def export_labeller(checkpoint: Path, folder: Path) -> None:
    parts = (torch.from_numpy(part)[None] for part in encoder_input([[2, 2000], [1, 2001]]))
    sample = dict(zip(("tokens", "averaging", "starts"), parts, strict=True))
    axes = {"tokens": {1: "T"}, "averaging": {1: "L", 2: "T"}, "starts": {1: "L"}}
    model = _quantised(Network(), checkpoint, sample, axes)
    onnx.helper.set_model_props(model, {"labels": " ".join(LABELS)})
    onnx.save(model, folder / "labeller.onnx")
    vocabulary.tokenizer().save(str(folder / "tokenizer.json"), pretty=False)


def export_pointer(checkpoint: Path, folder: Path) -> None:
    sample = {"tokens": torch.ones(1, 9).long(), "features": torch.ones(1, 9, FEATURES).long()}
    axes = {name: {1: "T"} for name in sample}
    onnx.save(_quantised(pointer.Network(), checkpoint, sample, axes), folder / "pointer.onnx")
    pointer.plain_tokenizer().save(str(folder / "tokenizer.json"), pretty=False)


def _quantised(
    network: torch.nn.Module,
    checkpoint: Path,
    sample: dict[str, torch.Tensor],
    axes: dict[str, dict[int, str]],
) -> onnx.ModelProto:
    network.eval().load_state_dict(torch.load(checkpoint))
    with tempfile.TemporaryDirectory() as scratch:
        full, small = Path(scratch, "full.onnx"), Path(scratch, "small.onnx")
        inputs, names = tuple(sample.values()), list(sample)
        torch.onnx.export(
            network,
            inputs,
            full,
            input_names=names,
            dynamic_axes=axes,
            dynamo=False,
        )
        # Without this, a weight that is used twice keeps a copy in floats.
        quant_pre_process(full, full, skip_symbolic_shape=True)
        # Seven bits cannot overflow on processors without VNNI, so all give the same answers.
        quantize_dynamic(
            full,
            small,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
        return onnx.load(small)


def main() -> None:
    exports = {"labeller": export_labeller, "pointer": export_pointer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=exports)
    parser.add_argument("--checkpoint", type=Path, help="by default training/work/MODEL.pt")
    parser.add_argument("--folder", type=Path, help="by default models/MODEL")
    args = parser.parse_args()
    checkpoint = args.checkpoint or Path(f"training/work/{args.model}.pt")
    exports[args.model](checkpoint, args.folder or Path("models", args.model))


if __name__ == "__main__":
    main()
