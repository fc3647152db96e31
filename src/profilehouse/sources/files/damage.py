"""Tell damaged data from a failure of the disk."""

import errno
import lzma
import re
import tarfile
import zipfile
import zlib

from profilehouse.sources.files.retries import ReadError

# What the readers and decompressors raise for damaged data.
DAMAGE = (
    *(EOFError, OSError, ValueError, NotImplementedError, OverflowError, RecursionError),
    *(lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error),
)
_QUOTED_NAME = re.compile(r"""( for file)? b?['"].*['"]""")


def broken(kind: str, error: Exception) -> str:
    """The reason to reject a file. A failure of the disk is raised, since it may pass."""
    # Only the system's own errors have a number. A damaged offset makes an invalid seek.
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        raise ReadError(error)
    words = _QUOTED_NAME.sub("", str(error)).split()
    cause = " ".join(words)[:120].rstrip(".") or "it ends too early"
    return f"It is a broken {kind} ({cause}). Download or create it again."
