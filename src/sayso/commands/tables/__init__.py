"""What the commands on tables share: their `options`, `reading` files as one, and `saving`."""
