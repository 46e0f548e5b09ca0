"""Rule sets, translations, art and the demo's map."""

from pathlib import Path

ROOT = Path(__file__).parent
