"""Which new page each old one has become. `pairer.py` runs the steps."""
