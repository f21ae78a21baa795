"""CodinGame's Game Engine Toolkit: building it, playing in it, and serving its replays."""
