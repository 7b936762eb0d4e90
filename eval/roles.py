"""Labels pages with their roles from the project's sources, and takes their signs with the sources hidden."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from labels import labels_of
from sites import Json, Site

LISTED = frozenset({"document", "post"})
# A source with this many words of prose has something of its own to say.
PROSE_WORDS = 50
# For a page, or a section that the table of contents names, a sentence is enough.
SENTENCE_WORDS = 8


@dataclass(frozen=True, eq=False)
class Example:
    site: Site
    file: str
    signs: tuple[str, ...]
    # Any of these is right, as a source does not always tell.
    roles: frozenset[str]


def prose_words(source: Path) -> int | None:
    """None for a source that is a template, whose page may hold anything."""
    text = source.read_text(encoding="utf-8", errors="replace") if source.is_file() else ""
    body = re.sub(r"(?s)\A\W*?(---|\+\+\+).*?\n\1", "", text)
    if re.search(r"\{%-?\s*(for|include)|<script|<div", body):
        return None
    body = re.sub(r"(?s)\{\{.*?\}\}|<!--.*?-->|\[[^\]]*\]\([^)]*\)", " ", body)
    return len(re.findall(r"[\u3040-\u9fff]{2}|\w+", body))


def label(site: Site, page: Json, junk: set[str], wanted: set[str]) -> frozenset[str]:
    """By the sources, else by the site's labels. Empty where neither says anything."""
    signs = set(page["signs"])
    words = prose_words(site.root / page["source"]) if page["source"] else 0
    has_prose = words is not None and words >= PROSE_WORDS
    roles = ""
    if "error-file" in signs:
        roles = "error"
    elif "declared-later-page" in signs:
        roles = "later-page"
    elif "declared-taxonomy" in signs and not has_prose:
        roles = "taxonomy"
    elif "declared-post" in signs and words != 0:
        # Hugo dates every new page, a manual's too.
        roles = "post document" if signs & {"manual-folder", "chapter", "other-order"} else "post"
    elif signs & {"declared-page", "declared-section"} and has_prose:
        roles = "document" if signs & {"at-top", "declared-section"} else "post document"
    elif (signs >= {"declared-section", "in-contents"} or "declared-page" in signs) and (words or 0) >= SENTENCE_WORDS:
        roles = "post document"
    elif "declared-section" in signs and words == 0 and not signs & {"long", "long-intro"}:
        roles = "list empty"
    elif page["file"] in junk:
        roles = "list taxonomy later-page error search print source empty preview stray"
    elif page["file"] in wanted:
        roles = "post document"
    return frozenset(roles.split())


def examples(binary: Path, site: Site) -> list[Example]:
    runs = [site.build(binary, "--dry-run", sources=sources) for sources in (True, False)]
    if any(run.returncode for run in runs):
        return []
    told, seen = (json.loads(run.stdout)["pages"] for run in runs)
    junk, wanted = (set(labels_of(site).junk), set(labels_of(site).wanted())) if site.labels else (set(), set())
    pairs = [(label(site, known, junk, wanted), page) for known, page in zip(told, seen, strict=True) if page["role"]]
    return [Example(site, page["file"], tuple(page["signs"]), roles) for roles, page in pairs if roles]
