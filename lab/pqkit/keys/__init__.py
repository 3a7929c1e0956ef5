"""Key files, and the library run on this machine to sign, verify and exchange secrets with them."""
