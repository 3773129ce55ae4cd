"""Give each language its own search index, in place of the one that mixes them."""

import json
import re
from pathlib import Path

CODE_BLOCK = re.compile(r"<pre>.*?</pre>", re.DOTALL)
# The `trimmer` step is the one that search-worker.js turns into dropping accents.
PIPELINES = {"": ["trimmer", "stopWordFilter"], "it/": ["trimmer"]}


def split_index(site: Path) -> None:
    index = json.loads((site / "search/search_index.json").read_bytes())
    for folder, pipeline in PIPELINES.items():
        entries = [
            entry
            | {
                "location": entry["location"].removeprefix(folder),
                "text": CODE_BLOCK.sub("", entry["text"]),
            }
            for entry in index["docs"]
            if entry["location"].startswith("it/") == bool(folder)
            and not entry["location"].startswith("it/project/")
        ]
        own = {"config": index["config"] | {"lang": ["en"], "pipeline": pipeline}, "docs": entries}
        path = site / folder / "search/search_index.json"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(own, ensure_ascii=False), encoding="utf-8")
