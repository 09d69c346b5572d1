"""The commands of the Images, Videos, News and Languages tabs."""
