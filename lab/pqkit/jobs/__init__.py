"""What the commands do, as functions that take typed records and return them. None prints."""
