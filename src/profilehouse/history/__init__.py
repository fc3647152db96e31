"""The documented import path of `write_profiles`."""
