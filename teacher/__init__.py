"""A net too slow to play, which learns from Filotto's games and judges positions for it. See docs/teacher.md."""
