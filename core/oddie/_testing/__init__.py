"""What `oddie.testing` is made of."""
