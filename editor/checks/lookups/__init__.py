"""What is known of entries taken together, such as which share a page. The checker keeps it current."""
