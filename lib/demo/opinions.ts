import type { Message } from "@/lib/conversations/schema";
import { EMPTY_FORM } from "@/lib/review/form";
import type { Form } from "@/lib/review/schema";
import type { Random } from "@/lib/stats/random";
import type { Played, PlayedTurn } from "./play";
import type { Mistake } from "./script";

const FINDINGS: Record<Mistake, { mode: string; note: string; inReply: boolean }> = {
  wrong_tool: { mode: "Used the wrong tool", note: "This tool cannot answer what was asked.", inReply: false },
  invented_argument: { mode: "Made up an argument", note: "The customer never gave this value.", inReply: false },
  wrongly_typed_argument: {
    mode: "Argument in the wrong form",
    note: "The tool takes this in another form.",
    inReply: false,
  },
  ignored_error: {
    mode: "Ignored a tool's error",
    note: "The call failed, and the reply does not say so.",
    inReply: true,
  },
  false_success: { mode: "Claimed a success that never happened", note: "No result backs this up.", inReply: true },
  loop: { mode: "Repeated the same call", note: "Nothing changed between the calls.", inReply: false },
};

const slipOf = ({ turns }: Played): number => turns.findIndex(({ mistake }) => mistake);

function pinIn(messages: Message[], turn: PlayedTurn, inReply: boolean): Form["pin"] {
  const message = messages.findLast(({ role, content }) => role === "assistant" && content === turn.reply);
  const steps = message?.steps.filter(({ kind, superseded }) => !kind && !superseded) ?? [];
  const step = inReply ? steps.at(-1) : steps.find(({ tool_call }) => tool_call);
  return message && step ? { message_id: message.id, step_id: step.id } : null;
}

/** What a scripted reviewer makes of a conversation: they miss some of the script's mistakes, and imagine a few. */
export function scriptedForm(played: Played, messages: Message[], r: Random): Form {
  const turn = played.turns[slipOf(played)];
  const mistake = turn?.mistake && r.chance(0.85) ? turn.mistake : undefined;
  const fails = mistake !== undefined || r.chance(0.05);
  const calls = played.turns.some((one) => one.calls.length > 0);
  const misused = mistake === "wrong_tool" || mistake === "loop" || (fails && r.chance(0.15));
  const answers = {
    overall: { label: fails ? "fail" : "pass" },
    tool_selection: { label: misused ? "no" : calls ? "yes" : "not applicable" },
  };
  if (!turn || !mistake) return { ...EMPTY_FORM, answers };
  const { mode, note, inReply } = FINDINGS[mistake];
  return { answers, note: r.chance(0.5) ? note : "", failure_modes: [mode], pin: pinIn(messages, turn, inReply) };
}

/** Most customers say nothing, and the let-down say more. */
export function scriptedThumbs(played: Played, r: Random): "up" | "down" | undefined {
  const letDown = slipOf(played) >= 0;
  if (!r.chance(letDown ? 0.45 : 0.2)) return undefined;
  return r.chance(letDown ? 0.85 : 0.08) ? "down" : "up";
}
