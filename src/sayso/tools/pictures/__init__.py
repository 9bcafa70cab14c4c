"""Pictures, through Pillow: reading them safely, converting and shrinking them."""
