"""The floor: one thread reads and hashes every file in a folder."""

import hashlib
import os
import sys

hashes = set()
for entry in os.scandir(sys.argv[1]):
    with open(entry.path, "rb") as file:
        hashes.add(hashlib.sha256(file.read()).digest())
print(len(hashes))
