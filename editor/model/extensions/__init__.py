"""An entry's images, videos, news and language alternates."""
