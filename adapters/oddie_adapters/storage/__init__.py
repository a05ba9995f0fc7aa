"""The stores, which all keep one contract."""
