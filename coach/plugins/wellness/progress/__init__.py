"""The journal as charts."""
