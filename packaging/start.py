"""The executable's entry point."""

import multiprocessing
import os
import sys

for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:  # a windowed program has none
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
multiprocessing.freeze_support()

if sys.platform == "linux":
    # A file manager that we open must not load our libraries. A second Hexcrown finds them anew.
    del os.environ["LD_LIBRARY_PATH"]
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

from app.cli import main  # noqa: E402 (a worker process ends above)

sys.exit(main())
