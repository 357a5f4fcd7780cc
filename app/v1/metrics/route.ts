import { otlpRoute } from "@/lib/otlp/http";

export const POST = otlpRoute;
export const GET = otlpRoute;
