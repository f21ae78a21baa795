"""What goes to CodinGame: the files in config/, their check, the export and the replay viewer."""
