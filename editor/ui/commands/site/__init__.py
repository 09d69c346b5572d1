"""Commands that go out to the live site and the search engines."""
