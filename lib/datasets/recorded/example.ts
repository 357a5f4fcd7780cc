import { ApiError, found } from "@/lib/api/errors";
import type { Message, Step } from "@/lib/conversations/schema";
import type { JsonObject } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import { idOf, placeOf, placesOf } from "@/lib/scores/places";
import type { Score } from "@/lib/scores/schema";
import type { Body } from "../schema";
import type { Taking } from "./schema";
import { historyOf, type Turn, textOfRound, turnsOf } from "./turns";

/** By the id of a message or step, the correction that counts. */
type Corrections = Map<string | undefined, Score>;

/** The part of a turn that an example asks for again: all of it, or one model call after those that are `given`. */
type Part = { turn: Turn; given: Step[][]; rounds: Step[][]; step?: string };

function correctionsIn(messages: Message[], turns: Turn[], scores: Score[]): Corrections {
  const places = placesOf(messages);
  return new Map(
    scores.flatMap((score) => {
      const place = placeOf(score, places);
      const id = place ? idOf(place) : score.target === "conversation" ? turns.at(-1)?.reply?.id : undefined;
      return id === undefined ? [] : [[id, score] as const];
    }),
  );
}

function expectation({ turn, given, rounds }: Part, corrections: Corrections): { expected: JsonObject; by: Score[] } {
  const fixed = ({ id }: Step | Message): Score["correction"] | undefined => corrections.get(id)?.correction;
  const mistake = rounds.findLastIndex((round) => round.some((step) => "tool_call" in (fixed(step) ?? {})));
  // What came after a wrong call followed from it, and is not expected.
  const kept = mistake === -1 ? rounds : rounds.slice(0, mistake + 1);
  const tool_calls = kept.flat().flatMap((step) => {
    const own = fixed(step);
    const call = own && "tool_call" in own ? own.tool_call : step.tool_call;
    return call ? { name: call.name, arguments: call.arguments ?? {} } : [];
  });
  const isEnd = given.length + rounds.length === turn.rounds.length;
  const marked = [...rounds.flat(), ...(isEnd && turn.reply ? [turn.reply] : [])];
  const rewritten = marked.map(fixed).findLast((own) => own && "content" in own);
  const said = mistake === -1 ? (isEnd ? turn.reply?.content : textOfRound(rounds.at(-1) ?? [])) : undefined;
  const output = rewritten && "content" in rewritten ? rewritten.content : said || undefined;
  const by = marked.flatMap(({ id }) => corrections.get(id) ?? []);
  // A turn in which the agent failed before it did anything teaches nothing.
  if (output === undefined) return { expected: tool_calls.length > 0 ? { tool_calls } : {}, by };
  return { expected: { output, tool_calls }, by };
}

function inputOf({ turn, given, rounds }: Part): JsonObject {
  const messages = historyOf(turn.before, given);
  // An example has one result for each tool: that of its first call.
  const results = rounds.flat().flatMap(({ tool_call, tool_error, tool_result }) => {
    const result = tool_error ?? tool_result;
    return tool_call && result !== undefined ? [[tool_call.name, result] as const] : [];
  });
  const firsts = results.filter(([name], index) => results.findIndex(([other]) => other === name) === index);
  return {
    ...(messages.length === 1 ? { question: turn.asked.content ?? "" } : { messages: messages as JsonObject[] }),
    ...(firsts.length > 0 && { tool_results: Object.fromEntries(firsts) }),
  };
}

const whole = (turn: Turn): Part => ({ turn, given: [], rounds: turn.rounds });

function partAt(id: string, messages: Message[], turns: Turn[]): Part {
  const place = placesOf(messages).find((one) => idOf(one) === id);
  const { message, step } = found(place, `message or step ${id} in this conversation`);
  const turn = turns.find(({ reply }) => reply === message) ?? turns.find(({ before }) => before.includes(message));
  if (!turn) throw new ApiError(400, "This message is no part of what the user asked or the agent answered");
  if (!step) return whole(turn);
  const at = turn.rounds.findIndex((round) => round.includes(step));
  if (at === -1) throw new ApiError(400, "This step is not the main agent's own. Choose the message that it is in");
  return { turn, given: turn.rounds.slice(0, at), rounds: turn.rounds.slice(at, at + 1), step: id };
}

function partsOf(turns: Turn[], which: Taking["turns"], corrections: Corrections): Part[] {
  const all = turns.map(whole);
  if (which === "all") return all;
  const corrected = all.filter((part) => expectation(part, corrections).by.length > 0);
  if (corrected.length > 0 || which === "corrected") return corrected;
  return which === "first" ? all.slice(0, 1) : all.slice(-1);
}

/** Of several corrections of one place, the last in `scores` counts. */
export function examplesFrom(
  { id, messages }: { id: string; messages: Message[] },
  scores: Score[],
  taking: Taking,
): Body[] {
  const turns = turnsOf(messages);
  const corrections = correctionsIn(messages, turns, scores);
  const parts = taking.at ? [partAt(taking.at, messages, turns)] : partsOf(turns, taking.turns, corrections);
  return parts.map((part) => {
    const { expected, by } = expectation(part, corrections);
    const metadata = {
      conversation_id: id,
      message_id: (part.turn.reply ?? part.turn.asked).id,
      ...(part.step && { step_id: part.step }),
      ...(by.length > 0 && { corrected_by: distinct(by.map(({ author, source }) => author ?? source)).join(", ") }),
    };
    return { input: inputOf(part), expected: taking.recorded || by.length > 0 ? expected : {}, metadata };
  });
}
