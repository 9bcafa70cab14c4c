"""Results for the formulas that a workbook saved without any."""
