import { useEffect, useEffectEvent, useState } from "react";
import { request } from "@/components/api/client";
import { useConversation } from "@/components/conversation/use-conversation";
import { outbox, useOutbox } from "@/components/outbox/use-outbox";
import { asReviewer } from "@/components/reviewer/use-reviewer";
import type { Saver } from "@/components/scores/saves";
import type { Draw, DrawInput, Form, Progress, Review } from "@/lib/review/schema";
import { conversationsOf, queueUrl, reviewSave } from "./saves";

/** The item on screen and two more, loaded ahead. */
const HELD = 3;
const RENEW_MS = 60_000;
const IDLE_MS = 5000;
const TYPING_MS = 400;

export type Session = {
  held: Review[];
  /** The first one's transcript has loaded. A key pressed before that would judge what nobody has read. */
  shown: boolean;
  progress: Progress | undefined;
  /** The server has been asked since the last move, so with nothing held there is nothing to do. */
  settled: boolean;
  error: Error | undefined;
  last: Review | undefined;
  edit: (form: Form) => void;
  finish: (state: "answered" | "skipped", form: Form) => void;
  undo: () => void;
  retry: () => void;
  reopenSkipped: () => Promise<void>;
};

type State = {
  held: Review[];
  finished: Review[];
  moves: number;
  drawn?: { progress: Progress; moves: number };
  error?: Error;
};

/** The item on screen never changes under the reviewer, and forms here are newer than the server's. */
function withDraw(state: State, { reviews, progress }: Draw, moves: number): State {
  const [current] = state.held;
  const local = (review: Review): Review =>
    state.held.find((own) => own.conversation_id === review.conversation_id) ?? review;
  const ahead = reviews.map(local).filter((review) => review !== current);
  return { ...state, held: current ? [current, ...ahead] : ahead, drawn: { progress, moves }, error: undefined };
}

/** One reviewer's way through a queue. Moves show at once and go to the server through the outbox. */
export function useSession(saver: Saver, queueId: string): Session {
  const url = queueUrl(saver.project, queueId);
  const [state, setState] = useState<State>({ held: [], finished: [], moves: 0 });
  const { held, finished, moves, drawn, error } = state;
  const [current] = held;
  const { entries, failure } = useOutbox();
  const moved = entries.filter(({ body }) => body?.state !== "open");
  // Drafts that a reload left behind go first, so that the first draw brings them back.
  const unsent = (drawn ? moved : entries).filter(({ refusal }) => !refusal);
  const waiting = conversationsOf(unsent, url).length > 0;

  const ask = (input: Partial<DrawInput>): Promise<{ data: Draw }> => {
    const body = { keep: held.map((review) => review.conversation_id), except: conversationsOf(moved, url), ...input };
    return request(`${url}/draw`, "POST", body, { keepalive: input.count === 0, headers: asReviewer(saver.reviewer) });
  };
  const draw = useEffectEvent(ask);
  const interval = current && !error ? RENEW_MS : IDLE_MS;
  const renewalDue = useEffectEvent((since: number) => Date.now() - since > interval - IDLE_MS / 2);
  useEffect(() => {
    if (waiting) return;
    let [live, since] = [true, 0];
    function run(): void {
      if (!renewalDue(since)) return;
      since = Date.now();
      draw({ count: HELD }).then(
        ({ data }) => live && setState((now) => (now.moves === moves ? withDraw(now, data, moves) : now)),
        (failed: Error) => live && setState((now) => ({ ...now, error: failed })),
      );
    }
    run();
    const timer = setInterval(run, IDLE_MS);
    return () => {
      live = false;
      clearInterval(timer);
    };
  }, [waiting, moves]);
  useEffect(() => {
    // If this does not arrive, the leases run out by themselves.
    const release = (): void => void draw({ count: 0 }).catch(() => {});
    window.addEventListener("pagehide", release);
    return () => {
      window.removeEventListener("pagehide", release);
      release();
    };
  }, []);

  const { conversation, messages, hasMore } = useConversation(
    current ? `${saver.project.api}/conversations/${current.conversation_id}` : null,
    false,
  );
  const lastMessageId = hasMore ? undefined : messages.at(-1)?.id;
  const send = (review: Review, delayMs?: number): void =>
    outbox().add(reviewSave(saver, queueId, review, lastMessageId), delayMs);
  const move = (change: Partial<State> = {}): void => setState((now) => ({ ...now, ...change, moves: now.moves + 1 }));
  return {
    held,
    shown: conversation !== undefined,
    progress: drawn?.progress,
    settled: drawn?.moves === moves,
    error: error ?? (waiting && failure ? new Error(failure) : undefined),
    last: finished.at(-1),
    edit(form) {
      if (!current) return;
      send({ ...current, form }, TYPING_MS);
      setState((now) => ({ ...now, held: [{ ...current, form }, ...now.held.slice(1)] }));
    },
    finish(outcome, form) {
      if (!current) return;
      const review = { ...current, state: outcome, form };
      send(review);
      move({ held: held.slice(1), finished: [...finished, review] });
    },
    undo() {
      const last = finished.at(-1);
      if (!last) return;
      const review: Review = { ...last, state: "open" };
      send(review);
      move({
        held: [review, ...held.filter((other) => other.conversation_id !== review.conversation_id)],
        finished: finished.slice(0, -1),
      });
    },
    retry() {
      outbox().wake(0);
      move();
    },
    reopenSkipped: () => ask({ count: 0, skipped: true }).then(() => move()),
  };
}
