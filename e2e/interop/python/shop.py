"""The tools of a made-up shop."""

from itertools import count

PARAMETERS = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}

_cancellations = count()


def lookup_order(order_id: str) -> dict[str, str]:
    """Fetch one order."""
    return {"order_id": order_id, "status": "shipped" if order_id == "FB-101" else "delayed"}


def cancel_order(order_id: str) -> str:
    """Cancel an order."""
    if next(_cancellations) % 2 == 0:
        raise RuntimeError("The warehouse did not answer")
    return f"Cancelled {order_id}"


def refund_status(order_id: str) -> dict[str, int]:
    """Say how long a refund will take."""
    return {"days_left": 3}
