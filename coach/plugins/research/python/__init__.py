"""The run_python tool and its SQL."""
