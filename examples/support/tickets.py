"""An MCP server that keeps tickets for as long as it runs."""

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("tickets")
tickets: list[str] = []


@server.tool()
def open_ticket(problem: str) -> str:
    """Ask a technician to look into a problem."""
    tickets.append(problem)
    return f"Ticket {len(tickets)} is open."


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def queue_length() -> int:
    """How many tickets are waiting."""
    return len(tickets)


server.run()
