"""Workbooks: cells, number formats, addresses, and the tables in a grid."""
