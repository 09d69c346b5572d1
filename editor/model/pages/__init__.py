"""What is known of pages and their site, beyond what the entries say."""
