"""`coach serve --workers N`: several processes behind one port.

Gradio's queue, a pending import and a form's Undo live in one process's memory, so all requests of a session have to
reach the same worker. The front process accepts a connection, looks at its request without reading it, and passes the
socket itself to that session's worker. No byte goes through the front, and the worker sees the visitor's own address.

Each worker shares a pair of sockets with the front, its channel. The front sends one byte with each connection. The
worker sends READY, and then one byte for each connection that it has taken. If it cannot start, it sends the reason.
"""

READY = b"\0"
