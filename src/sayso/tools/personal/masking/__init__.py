"""A copy loses its authors and remarks, has its values masked, and is then searched anew."""
