"""Operations on the addresses of pages, images and language alternates."""
