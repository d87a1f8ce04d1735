"""Points a README's relative links at one commit, so that they work on PyPI.

python pin_links.py README REPOSITORY_URL COMMIT
"""

import re
import sys
from pathlib import Path

readme, repository, commit = Path(sys.argv[1]), *sys.argv[2:]


def pinned(link: re.Match[str]) -> str:
    view = "raw" if link[0].endswith((".png", ".svg", ".jpg", ".gif", ".webp")) else "blob"
    return f"{repository}/{view}/{commit}/{link[0]}"


RELATIVE = r'(?:(?<=\]\()|(?<=src=")|(?<=href="))(?!\w+:|#)[^\s)"]+'
readme.write_text(re.sub(RELATIVE, pinned, readme.read_text("utf-8")), "utf-8")
