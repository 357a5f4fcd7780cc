import { test } from "vitest";
import { messagesOf, scriptedMessages, scriptedTotals } from "./expected";
import { useLibraries } from "./harness";
import { LIBRARIES } from "./libraries";
import { SESSIONS } from "./run";
import { repliesOf, SUPPORT, USER_ID } from "./script";

const converse = useLibraries();

// With no session id, the two runs are two people who say the very same words, and only their histories join the calls.
test.concurrent.for(LIBRARIES)(
  "$name gives the whole conversation, unstreamed and streamed",
  async (library, { expect }) => {
    const { turns = SUPPORT, lacks = [], model = "gpt-4.1-mini", agents = ["Agent"] } = library;
    const conversations = await converse(library);
    expect(conversations.map(({ session_id }) => session_id)).toEqual(
      SESSIONS.map((session) => (lacks.includes("session") ? null : session)),
    );
    for (const conversation of conversations) {
      expect(messagesOf(conversation)).toEqual(scriptedMessages(turns, lacks));
      expect(conversation).toMatchObject({
        ...scriptedTotals(turns),
        user_id: lacks.includes("user") ? null : USER_ID,
        models: [model],
        tool_call_count: repliesOf(turns).flatMap(({ calls = [] }) => calls).length,
        error_count: lacks.includes("error flag") ? 0 : 1,
        notices: [],
      });
      expect(conversation.cost).toBeGreaterThan(0);
      expect(conversation.agents.map(({ name }) => name)).toEqual(agents);
      if (lacks.includes("tool definitions")) continue;
      expect(conversation.agents[0].tools.lookup_order).toMatchObject({
        description: "Fetch one order.",
        parameters: { required: ["order_id"] },
      });
    }
  },
);
