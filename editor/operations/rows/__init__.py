"""Operations that add, remove or move rows."""
