import sys
from pathlib import Path

(Path(sys.argv[1]) / "faces.css").write_text("")
