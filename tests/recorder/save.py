"""Write tests/recordings from what the smoke scenario captured: python -m tests.recorder.save E2E_LOGS"""

import sys
from pathlib import Path

from tests.recorder import recording


def main(logs):
    faults = []
    recording.FOLDER.mkdir(exist_ok=True)
    for moment in recording.MOMENTS:
        try:
            text = recording.as_text(recording.assemble(logs / "captures" / moment))
        except recording.RecordingError as error:
            faults.append(f"{moment}: {error}")
        else:
            (recording.FOLDER / f"{moment}.yml").write_text(text)
            print(f"{moment}: saved {len(text) // 1000} kB")
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
