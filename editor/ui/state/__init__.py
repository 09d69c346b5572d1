"""What a window holds but doesn't show: its working copy and undo history, jobs, settings and recovery copy."""
