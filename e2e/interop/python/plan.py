"""What the test asks this program to say, given as JSON in its first argument."""

import json
import sys

_plan = json.loads(sys.argv[1])

SYSTEM: str = _plan["system"]
USER: str = _plan["user"]
MESSAGES: list[str] = _plan["messages"]
SESSIONS: list[tuple[str, bool]] = [(session, session == "streamed") for session in _plan["sessions"]]
BILLING = "Answer questions about refunds and invoices."
MODEL = "gpt-4.1-mini"
