"""`fill`: office-replace's engine cuts a `form` open once, and each copy only joins bytes."""
