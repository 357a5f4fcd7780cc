import type { Routes } from "@/lib/api/openapi";
import * as demo from "../demo/route";
import * as job from "../jobs/[id]/route";
import * as message from "../projects/[project]/conversations/[id]/messages/[message]/route";
import * as conversation from "../projects/[project]/conversations/[id]/route";
import * as conversationSpans from "../projects/[project]/conversations/[id]/spans/route";
import * as conversationExport from "../projects/[project]/conversations/export/route";
import * as conversationImport from "../projects/[project]/conversations/import/route";
import * as conversations from "../projects/[project]/conversations/route";
import * as suggestions from "../projects/[project]/conversations/suggestions/route";
import * as project from "../projects/[project]/route";
import * as trace from "../projects/[project]/traces/[trace]/route";
import * as span from "../projects/[project]/traces/[trace]/spans/[span]/route";
import * as spans from "../projects/[project]/traces/[trace]/spans/route";
import * as traceSummary from "../projects/[project]/traces/[trace]/summary/route";
import * as traces from "../projects/[project]/traces/route";
import * as view from "../projects/[project]/views/[id]/route";
import * as views from "../projects/[project]/views/route";
import * as projects from "../projects/route";
import * as status from "../status/route";

const P = "/api/v1/projects/{project}";

/** A test holds this list against the folders. */
export const ROUTES: Routes = {
  "/api/v1/status": status,
  "/api/v1/projects": projects,
  [P]: project,
  [`${P}/conversations`]: conversations,
  [`${P}/conversations/import`]: conversationImport,
  [`${P}/conversations/export`]: conversationExport,
  [`${P}/conversations/suggestions`]: suggestions,
  [`${P}/conversations/{id}`]: conversation,
  [`${P}/conversations/{id}/messages/{message}`]: message,
  [`${P}/conversations/{id}/spans`]: conversationSpans,
  [`${P}/traces`]: traces,
  [`${P}/traces/{trace}`]: trace,
  [`${P}/traces/{trace}/summary`]: traceSummary,
  [`${P}/traces/{trace}/spans`]: spans,
  [`${P}/traces/{trace}/spans/{span}`]: span,
  [`${P}/views`]: views,
  [`${P}/views/{id}`]: view,
  "/api/v1/demo": demo,
  "/api/v1/jobs/{id}": job,
};
