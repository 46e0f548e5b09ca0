"""The executable's entry point."""

import multiprocessing
import os
import sys

for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:  # a windowed program has none
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
multiprocessing.freeze_support()

from app.cli import main  # noqa: E402 (a worker process ends above)

sys.exit(main())
