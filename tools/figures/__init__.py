"""`make results`: measures into results/, and writes the tables of the manual from there."""
