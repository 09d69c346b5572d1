"""What every other package uses: errors, progress, wording, the data folder and the log."""
