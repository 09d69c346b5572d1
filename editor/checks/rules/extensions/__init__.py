"""Rules for images, videos, news and language alternates."""
