"""Apart from the recipes themselves, so that `--help` need not load them."""

from typing import Literal

RecipeName = Literal["follow-up-email", "pain-points", "risk-audit"]
