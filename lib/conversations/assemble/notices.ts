import type { Notice } from "@/lib/conversations/schema";
import { distinct } from "@/lib/lists/group";
import { hasHistory, type ModelCall } from "./calls";
import type { Node } from "./tree";

/** What a reader would otherwise take for the whole truth. */
export function findNotices(nodes: Node[], calls: ModelCall[]): Notice[] {
  const real = calls.filter((call) => !call.standIn);
  const blank = real.filter((call) => !hasHistory(call) && !call.error && !call.node.digest.droppedAttributes);
  const hints = distinct(blank.map((call) => call.captureHint)).map((hint) => ` ${hint}.`);
  const found: [code: string, count: number, noun: string, text: string][] = [
    [
      "content_missing",
      blank.length,
      "model call",
      `recorded no messages, most likely because content capture is off in the app.${hints.join("")}`,
    ],
    [
      "attribute_limit",
      nodes.filter((node) => node.digest.droppedAttributes).length,
      "span",
      "lost attributes to the app's limit, so text or token counts may be missing. " +
        "Raise `OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT` in the app, for example to 10000.",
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
