"""Operations one by one: as a row, as a page, and as an app sees them."""
