import type { Message } from "@/lib/conversations/schema";
import { fingerprint } from "@/lib/text/hash";
import { idOf, type Place, placesOf, wordsOf } from "./places";

/** What a place is recognised by when late spans have given it another id. */
export type Anchor = {
  /** What it says. A reply grows, so it is known by the user's message that it answers. */
  says: string;
  /** Its role or tool, which stays when a late span mends damaged text. */
  kind: string;
  /** All that the user had said by then, and how many places said the same since. */
  turn: string;
  span: string | null;
};

export type Anchored = Place & { anchor: Anchor };

export function anchorsOf(messages: Message[]): Anchored[] {
  const seen = new Map<string, number>();
  let [asked, history] = ["", ""];
  return placesOf(messages).map((place) => {
    const { message, step } = place;
    if (message.role === "user") {
      asked = message.content ?? "";
      history = fingerprint(history + asked);
    }
    const kind = fingerprint(step ? `step ${step.kind} ${step.tool_call?.name}` : message.role);
    const says = fingerprint(kind + (!step && message.role === "assistant" ? asked : wordsOf(place)));
    const repeat = (seen.get(history + says) ?? 0) + 1;
    seen.set(history + says, repeat);
    const span = step?.tool_span ? step.tool_span.trace_id + step.tool_span.span_id : null;
    return { ...place, anchor: { says, kind, turn: `${history} ${repeat}`, span } };
  });
}

/** The same place by evidence that holds in any conversation: its id, or the tool's span. */
export function sameBySpan(id: string, anchor: Anchor, places: Anchored[]): Anchored | undefined {
  const alike = places.filter((place) => place.anchor.kind === anchor.kind);
  const withId = alike.find((place) => idOf(place) === id);
  if (withId?.anchor.says === anchor.says) return withId;
  return alike.find((place) => anchor.span !== null && place.anchor.span === anchor.span) ?? withId;
}

/** The same place by what it says. Among several that say the same it takes the one in the same turn, or none. */
export function sameByWords(anchor: Anchor, places: Anchored[]): Anchored | undefined {
  const otherCall = ({ anchor: { span } }: Anchored): boolean => span !== null && anchor.span !== null;
  const alike = places.filter((place) => place.anchor.says === anchor.says && !otherCall(place));
  return alike.find((place) => place.anchor.turn === anchor.turn) ?? (alike.length === 1 ? alike[0] : undefined);
}
