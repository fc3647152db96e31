"""Validates every frame. A failing row costs the capture that it belongs to, and no other."""

import polars as pl

from profilehouse.schemas.pages.frames import OUTCOMES, PROFILE_FRAMES
from profilehouse.schemas.validation import failing_rows
from profilehouse.transforms.rows import Frames


def validated(frames: Frames) -> Frames:
    causes: dict[int, str] = {}
    for table, frame in frames.items():
        failures = failing_rows(table, frame)
        if failures and table not in PROFILE_FRAMES:
            raise ValueError(f"Refused to load: {next(iter(failures.values()))}")
        causes |= {frame["capture_id"][row]: cause for row, cause in failures.items()}
    return _rejecting(frames, causes) if causes else frames


def _rejecting(frames: Frames, causes: dict[int, str]) -> Frames:
    is_sound = ~pl.col("capture_id").is_in(list(causes))
    sound = {table: frames[table].filter(is_sound) for table in (*PROFILE_FRAMES, OUTCOMES)}
    rejections = pl.DataFrame(
        [
            {
                "capture_id": capture,
                "status": "rejected",
                "reason": f"a row failed validation: {cause}. Mend or save the file again",
            }
            for capture, cause in causes.items()
        ],
        schema=frames[OUTCOMES].schema,
    )
    return frames | sound | {OUTCOMES: pl.concat([sound[OUTCOMES], rejections])}
