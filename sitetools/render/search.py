"""Keep code out of the search index, and give each language an index of its own."""

import json
from pathlib import Path

# The `trimmer` step is the one that search-worker.js turns into dropping accents.
PIPELINES = {"": ["trimmer", "stopWordFilter"], "it/": ["trimmer"]}


def hide_code(content: str) -> str:
    """Turn code blocks into comments, which the indexer skips without parsing them."""
    return content.replace("<pre>", "<!--<pre>").replace("</pre>", "</pre>-->")


def show_code(output: str) -> str:
    return output.replace("<!--<pre>", "<pre>").replace("</pre>-->", "</pre>")


def split_index(site: Path) -> None:
    index = json.loads((site / "search/search_index.json").read_bytes())
    for folder, pipeline in PIPELINES.items():
        entries = [
            entry | {"location": entry["location"].removeprefix(folder)}
            for entry in index["docs"]
            if entry["location"].startswith("it/") == bool(folder)
            and not entry["location"].startswith("it/project/")
        ]
        own = {"config": index["config"] | {"lang": ["en"], "pipeline": pipeline}, "docs": entries}
        path = site / folder / "search/search_index.json"
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(own, ensure_ascii=False), encoding="utf-8")
