"""The engines of doc2md, fieldcheck, design-diff and office-replace."""
