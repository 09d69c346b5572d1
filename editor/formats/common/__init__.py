"""What every reader needs: the limits, gzip, text encodings, and the shape of a result."""
