"""Documents and pictures for the page's reader."""
