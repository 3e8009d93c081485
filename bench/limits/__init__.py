"""The time and the extra peak memory of one request, with the costliest ordinary-looking input at each limit."""
