"""Every page of one match."""
