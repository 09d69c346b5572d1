"""What is known of a live site: its pages, their verdicts, its profile and its audits. No network and no Qt."""
