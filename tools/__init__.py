"""Programs that write the library's tables and assembly schedules."""
