"""Operations on dates, frequencies and priorities."""
