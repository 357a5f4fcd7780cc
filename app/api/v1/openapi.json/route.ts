import { z } from "zod";
import { describeApi } from "@/lib/api/openapi";
import { route } from "@/lib/api/route";
import { ROUTES } from "./routes";

export const GET = route({ summary: "This API in OpenAPI 3.1", reply: z.record(z.string(), z.unknown()) }, async () =>
  describeApi(ROUTES),
);
