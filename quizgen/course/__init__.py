"""What people do, and every rule of who may see or do what. Nothing here knows about HTTP."""
