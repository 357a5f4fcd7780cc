import type { z } from "zod";
import { foreignRequest } from "@/lib/access/origin";
import { viewerOf } from "@/lib/access/viewer";
import { db } from "@/lib/db/client";
import { projectName } from "@/lib/projects/name";
import type { Project } from "@/lib/projects/schema";
import { ensureProject, findProject } from "@/lib/projects/store";
import { ApiError, found } from "./errors";
import { errorReply, jsonReply } from "./replies";

/** What a route takes and gives. The same schemas validate requests and make the OpenAPI document. */
export type Spec<Query = unknown, Reply = unknown> = {
  summary: string;
  query?: z.ZodType<Query>;
  /** A JSON body's schema, or what the raw body should be. */
  body?: z.ZodType | string;
  reply: z.ZodType<Reply>;
  status?: number;
};

type Call<Query> = {
  request: Request;
  query: Query;
  /** A part of the path, by the name of its folder. */
  param(name: string): string;
  /** The project that the path names, or a 404. */
  project(): Promise<Project>;
  /** The same, made if it does not exist. */
  projectToWrite(): Promise<Project>;
};

export type Handler = ((request: Request, context: { params: Promise<unknown> }) => Promise<Response>) & { spec: Spec };

/** Every API route goes through here: authorise, parse, call, and turn a failure into the one error shape. */
export function route<Query, Reply>(
  spec: Spec<Query, Reply>,
  answer: (call: Call<Query>) => Promise<NoInfer<Reply> | Response>,
): Handler {
  async function handle(request: Request, context: { params: Promise<unknown> }): Promise<Response> {
    try {
      const foreign = foreignRequest((name) => request.headers.get(name) ?? undefined);
      if (foreign) throw new ApiError(403, foreign);
      const params = ((await context.params) ?? {}) as Record<string, string>;
      const param = (name: string): string => (params[name] ?? "").replaceAll("\0", "\uFFFD");
      const seen = (project: Project): Project => ({ ...project, viewer: viewerOf(request.headers) });
      const reply = await answer({
        request,
        query: (spec.query && parsed(spec.query, queryOf(new URL(request.url).searchParams))) as Query,
        param,
        project: async () => seen(found(await findProject(param("project")), `project named ${param("project")}`)),
        projectToWrite: async () =>
          seen(await ensureProject(db(), found(projectName(param("project")), "usable project name in the path"))),
      });
      return reply instanceof Response ? reply : jsonReply(reply, spec.status);
    } catch (error) {
      return errorReply(error);
    }
  }
  return Object.assign(handle, { spec });
}

/** An empty parameter counts as absent, which is what an empty form field sends. */
export function queryOf(search: URLSearchParams): Record<string, string | string[]> {
  return Object.fromEntries(
    [...new Set(search.keys())].flatMap((key) => {
      const values = search.getAll(key).filter((value) => value !== "");
      return values.length === 0 ? [] : [[key, values.length === 1 ? (values[0] as string) : values]];
    }),
  );
}

export function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const details = result.error.issues.map(({ path, message }) => ({ field: path.join("."), message }));
  const message = details.map((issue) => (issue.field ? `${issue.field}: ${issue.message}` : issue.message)).join("; ");
  throw new ApiError(400, message, details);
}
