"""The rules, with one module for each subject. Each rule holds all that finds and fixes its problem."""
