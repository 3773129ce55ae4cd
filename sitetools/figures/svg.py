"""Make matplotlib's SVG fit to stand inside a page, beside others, in either theme."""

import re
from xml.etree import ElementTree

from sitetools.figures.canvas import PALETTE


def for_inlining(svg: str, name: str, shown: int) -> str:
    """Return the `svg` element alone, with only frame `shown` of a slider visible."""
    if "<image" in svg:
        raise ValueError(f"figure {name}: a raster image cannot follow the theme; draw shapes")

    def colour(found: re.Match[str]) -> str:
        if found[0] not in PALETTE:
            raise ValueError(f"figure {name}: {found[0]} is not in the palette of canvas.py")
        return f"var(--figure-{PALETTE[found[0]]})"

    def frame(found: re.Match[str]) -> str:
        return f'data-frame="{found[1]}"' + ' display="none"' * (int(found[1]) != shown)

    def shorten(found: re.Match[str]) -> str:
        return re.sub(r"(\.\d\d)\d+", r"\1", " ".join(found[0].split()))

    view_box = re.findall(r'viewBox="[^"]*"', svg)[0]
    body = svg.partition("</metadata>")[2]
    body = re.sub(r"<defs>\s*<style.*?</defs>", "", body, count=1, flags=re.DOTALL)
    body = re.sub(r'id="frame-(\d+)"', frame, body)
    body = re.sub(r'<g id="[^"]*"', "<g", body)
    body = re.sub(r'( id="|href="#|url\(#)', rf"\1{name}-", body).replace("xlink:href", "href")
    body = re.sub(r"(?<=: )#[0-9a-f]{6}\b", colour, body)
    body = re.sub(r'font-family: [^;"]*;? ?', "", body)
    body = re.sub(r'(?<= )(?:d|x|y)="[^"]*"', shorten, body)
    return f"<svg {view_box}>" + re.sub(r">\s*\n\s*<", "><", body).strip()


def standalone(svg: str) -> str:
    """Return an inline SVG as a file of its own: one frame, dark on white."""
    for colour, name in PALETTE.items():
        svg = svg.replace(f"var(--figure-{name})", colour)
    root = ElementTree.fromstring(svg)
    for group in root.findall(".//*[@display='none']"):
        group[:] = group.findall(".//defs")  # a marker may be defined in a hidden frame
    style = "background: white; font-family: sans-serif; stroke-linejoin: round"
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "width": "440", "style": style}
    return ElementTree.tostring(root, encoding="unicode")
