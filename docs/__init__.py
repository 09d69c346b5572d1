"""The manual, which is installed with the program so that Help can show it offline."""
