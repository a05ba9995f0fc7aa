"""What several formats share: JSON and YAML, the layout of a page, and the markup in a cell."""
