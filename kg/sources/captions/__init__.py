"""From the cues of subtitles to sentences with speakers."""
