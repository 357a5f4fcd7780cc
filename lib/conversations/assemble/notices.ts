import type { Notice } from "@/lib/conversations/schema";
import { distinct } from "@/lib/lists/group";
import type { ModelCall } from "./calls";
import type { Node } from "./tree";

/** What a reader would otherwise take for the whole truth. */
export function findNotices(nodes: Node[], calls: ModelCall[], unanswered: ModelCall[]): Notice[] {
  const real = calls.filter((call) => !call.standIn);
  const unexplained = (call: ModelCall): boolean => !call.standIn && !call.error && !call.node.digest.droppedAttributes;
  const blank = calls.filter((call) => call.blank && !call.cutHistory && unexplained(call));
  const tools = calls.length > 0 ? [] : nodes.flatMap((node) => node.digest.tool ?? []);
  const hints = distinct(blank.map((call) => call.captureHint)).map((hint) => ` ${hint}.`);
  const found: [code: string, count: number, noun: string, text: string][] = [
    [
      "content_missing",
      blank.length,
      "model call",
      `recorded no messages, most likely because content capture is off in the app.${hints.join("")}`,
    ],
    [
      "content_missing",
      tools.filter(({ input, output }) => input === undefined && output === undefined).length,
      "tool call",
      "recorded no arguments or result, and no model call has arrived. " +
        "Turn on content capture in the app, and trace its model client as well as its framework.",
    ],
    [
      "reply_missing",
      unanswered.filter((call) => !call.blank && call.usage?.output_tokens !== 0 && unexplained(call)).length,
      "model call",
      "recorded no reply, and no later call repeats it. Some libraries miss a streamed reply, " +
        "and some can be set to hide outputs.",
    ],
    [
      "attribute_limit",
      nodes.filter((node) => node.digest.droppedAttributes).length,
      "span",
      "lost attributes to the app's limit, so text or token counts may be missing. " +
        "Raise `OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT` in the app, for example to 10000.",
    ],
    [
      "value_limit",
      calls.filter((call) => call.cutHistory).length,
      "model call",
      "recorded messages that break off and cannot be read, most likely at a limit on the length of a value. " +
        "Raise or unset `OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT` and `OTEL_SPAN_ATTRIBUTE_VALUE_LENGTH_LIMIT` in the app.",
    ],
    [
      "usage_missing",
      real.filter((call) => !call.usage && !call.error).length,
      "model call",
      "recorded no token counts, so the totals are too low and the cost is unknown.",
    ],
    [
      "unreadable",
      nodes.filter((node) => node.digest.unreadable).length,
      "span",
      "could not be read as part of a conversation. The waterfall has everything that was sent.",
    ],
  ];
  return found
    .filter(([, count]) => count > 0)
    .map(([code, count, noun, text]) => ({ code, text: `${count} ${noun}${count > 1 ? "s" : ""} ${text}` }));
}
