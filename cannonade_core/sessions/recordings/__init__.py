"""Recordings: matches kept as plain data, to be watched, rewound or resumed.

records.py has the lines of the format and recording.py their sum. recorder.py makes them from a
running match, writing.py and reading.py keep them in files, and playback.py and resuming.py turn
them into matches again. docs/players/recordings.md describes the format.
"""
