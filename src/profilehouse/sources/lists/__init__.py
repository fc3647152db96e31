"""The lists that users give: rosters, and decisions in bulk."""
