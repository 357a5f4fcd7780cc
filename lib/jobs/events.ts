import { EventEmitter } from "node:events";
import { shared } from "@/lib/config/shared";

/** Saves this process's worker the wait for its next poll. Other replicas learn the same from the table. */
export const jobEvents = shared("job events", () => new EventEmitter<{ queued: []; cancelled: [id: string] }>());
