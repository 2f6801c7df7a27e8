"""The editor layer: a judge's marks, checked against the draft."""
