"""What `make judge` fits. See NOTICE for the sources."""

from pathlib import Path

FOLDER = Path(__file__).parent
NETWORK = FOLDER / "network.onnx"
VOCABULARY = FOLDER / "tokenizer.json"
MEANING = FOLDER / "meaning.npz"
SCREEN = FOLDER / "screen.npz"
EVIDENCE = FOLDER / "evidence.json"
FINGERPRINT = FOLDER / "fingerprint.txt"
"""Of what they were fitted on, so that a test can tell when they are stale."""
