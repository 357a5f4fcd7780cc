import type { Reply } from "../script";

export type Answer = Reply & {
  serial: number;
  model: string;
  request: Record<string, unknown>;
  usage: { input: number; output: number };
};

/** One provider's wire format. A streamed event is sent as its JSON, or as it is if it is a string. */
export type Protocol = {
  path: RegExp;
  whole(answer: Answer): object;
  streamed(answer: Answer): (object | string)[];
};

/** Text as a model streams it, so that a library has to put it together again. */
export function pieces(text = ""): string[] {
  return text.match(/.{1,9}/gsu) ?? [];
}
