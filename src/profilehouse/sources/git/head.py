"""The files at a branch's head, and what the project says of them."""

import re
from collections.abc import Iterable, Iterator

from profilehouse.sources.git.git import Git
from profilehouse.sources.git.text import decode, storable_path, without_mark
from profilehouse.sources.git.trees import Version

_SETTINGS = re.compile(rb"\.mailmap|\.git-blame-ignore-revs|(?s:.*/)?\.gitattributes")
_REVISION = re.compile(rb"^[ \t]*([0-9a-fA-F]{40,64})\b", re.MULTILINE)


def missing_settings(store: Git, files: list[Version]) -> list[str]:
    """The files that would steer the reading, but which a partial clone has not fetched."""
    settings = [file for file in files if _SETTINGS.fullmatch(file.path)]
    missing = store.missing(file.blob for file in settings)
    return [storable_path(file.path) for file in settings if file.blob in missing]


def ignored_revisions(store: Git, files: list[Version]) -> set[str]:
    blobs = [file.blob for file in files if file.path == b".git-blame-ignore-revs"]
    listed = b"\n".join(without_mark(content) for _, content in store.objects(blobs))
    return {sha.decode().lower() for sha in _REVISION.findall(listed)}


def linguist_attributes(
    store: Git, files: list[Version], paths: Iterable[str]
) -> Iterator[dict[str, str]]:
    """What the committed .gitattributes files, with their macros, tell Linguist of each path."""
    rules = [file for file in files if file.path.rpartition(b"/")[2] == b".gitattributes"]
    contents = dict(store.objects(file.blob for file in rules))
    if not any(b"linguist-" in without_mark(text) for text in contents.values()):
        return
    rules = [_unmarked(store, file, contents[file.blob]) for file in rules if file.blob in contents]
    # Git refuses paths that climb out of the tree, which only a malformed commit holds.
    request = "".join(f"{path}\0" for path in paths if not {"", ".."} & set(path.split("/")))
    command = ("check-attr", "--cached", "--stdin", "-z", "--all")
    fields = _indexed(store, rules).run(*command, stdin=request.encode()).split(b"\0")
    for path, attribute, value in zip(fields[0::3], fields[1::3], fields[2::3], strict=False):
        if attribute.startswith(b"linguist-"):
            text = {b"set": "true", b"unset": "false"}.get(value) or decode(value)
            yield {"path": path.decode(), "attribute": decode(attribute), "value": text}


def _unmarked(store: Git, file: Version, content: bytes) -> Version:
    """A copy without a byte order mark goes among our own objects, not the clone's."""
    if (plain := without_mark(content)) == content:
        return file
    blob = Git(store.directory).run("hash-object", "-w", "--stdin", stdin=plain)
    return file._replace(blob=blob.decode().strip())


def _indexed(store: Git, files: list[Version]) -> Git:
    """An index of their own keeps these files from the diffs, where `-diff` would hide lines."""
    ours = {
        "GIT_INDEX_FILE": str(store.directory / "attributes-index"),
        "GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{store.directory / "objects"}"',
    }
    indexed = Git(store.directory, {**store.variables, **ours})
    listing = b"".join(f"{file.mode} {file.blob}\t".encode() + file.path + b"\0" for file in files)
    indexed.run("update-index", "-z", "--index-info", stdin=listing)
    return indexed
