"""The pipeline, and the Prefect flow and schedule that run it."""
