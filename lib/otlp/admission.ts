import { settings } from "@/lib/config/settings";
import { shared } from "@/lib/config/shared";
import { backlog } from "@/lib/spans/backlog";
import { MAX_BYTES_IN_FLIGHT } from "./limits";
import { Refusal } from "./refusal";

const inFlight = shared("otlp-in-flight", () => ({ bytes: 0 }));

/** Claims memory for the request that it was given to, or refuses that request. */
export type Reserve = (bytes: number) => void;

// What a request costs besides its body. It also bounds how many can wait for a slow database.
const OVERHEAD_BYTES = 128 * 1024;

/** Runs one request if there is room for it. Exporters hold and resend what is refused here. */
export async function admit<T>(request: (reserve: Reserve) => Promise<T>): Promise<T> {
  if (backlog().spans > settings().maxBacklog) {
    throw new Refusal("unavailable", "Toolmark is catching up on the spans it has. Send these again shortly");
  }
  let held = 0;
  const reserve: Reserve = (bytes) => {
    if (inFlight.bytes + bytes > MAX_BYTES_IN_FLIGHT) {
      throw new Refusal("unavailable", "Toolmark is busy with other requests. Send this one again shortly");
    }
    inFlight.bytes += bytes;
    held += bytes;
  };
  try {
    reserve(OVERHEAD_BYTES);
    return await request(reserve);
  } finally {
    inFlight.bytes -= held;
  }
}
