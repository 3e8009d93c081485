"""The desk's own tools. A real shop would ask its database."""

ORDERS = {1041: {"item": "K2 kettle", "status": "delivered"}, 1042: {"item": "Filter", "status": "on its way"}}


def find_order(number: int) -> dict[str, str]:
    """What an order holds, and where it is."""
    if number not in ORDERS:
        raise LookupError(f"There is no order {number}. Ask the person to check the number.")
    return ORDERS[number]


def refund(number: int, reason: str) -> str:
    """Pay an order back in full."""
    find_order(number)["status"] = f"refunded: {reason}"
    return f"Order {number} is refunded."
