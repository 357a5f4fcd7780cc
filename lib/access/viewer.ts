import { ApiError } from "@/lib/api/errors";
import type { Project } from "@/lib/projects/schema";
import { personName, type User } from "@/lib/users/schema";
import { userNamed } from "@/lib/users/store";

const COOKIE = "toolmark_reviewer";
const HEADER = "x-toolmark-reviewer";
/** The longest that browsers allow. */
const COOKIE_SECONDS = 400 * 86_400;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Who says that they are asking. With sign-in off it keeps colleagues apart, and proves nothing. */
export function viewerOf(headers: Headers): User | undefined {
  const given = headers.get(HEADER) ?? new RegExp(`(?:^|; *)${COOKIE}=([^;]*)`).exec(headers.get("cookie") ?? "")?.[1];
  const name = personName.safeParse(decoded(given ?? ""));
  return name.success ? userNamed(name.data) : undefined;
}

export function viewerCookie({ name }: User): string {
  return `${COOKIE}=${encodeURIComponent(name)}; Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax`;
}

export function reviewerOf({ viewer }: Project): User {
  if (viewer) return viewer;
  throw new ApiError(400, `Say who is reviewing: give a name on screen, or send it in the header ${HEADER}`);
}
