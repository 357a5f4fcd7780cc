import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { inBatches, liveSpans } from "./live";
import { encodeRequest } from "./protobuf";

test("the traffic never changes, so that figures from different commits compare", () => {
  const hash = createHash("sha256");
  for (const batch of inBatches(liveSpans({ seed: 1, sessions: 20, concurrency: 10 }))) {
    hash.update(encodeRequest(batch));
  }
  expect(hash.digest("hex")).toBe("579aa9cef29f189acb3697846089870e01d92d49673ee05f7edd0685bd091168");
});
