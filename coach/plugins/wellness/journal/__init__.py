"""What the person did, ate and measured."""
