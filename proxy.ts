import { foreignRequest } from "@/lib/access/origin";

export function proxy(request: Request): Response | undefined {
  const foreign = foreignRequest((name) => request.headers.get(name) ?? undefined);
  return foreign ? new Response(foreign, { status: 403 }) : undefined;
}

// Pages only. The API and OTLP make the same check themselves, because Next.js cuts a body that passes here at 10 MB.
export const config = { matcher: "/((?!api/|v1/|_next/static/).*)" };
