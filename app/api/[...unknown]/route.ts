import { ApiError } from "@/lib/api/errors";
import { errorReply } from "@/lib/api/replies";

/** A program that mistypes a path gets the API's error shape, not a page. */
function unknown(request: Request): Response {
  const { pathname } = new URL(request.url);
  return errorReply(new ApiError(404, `There is no route ${pathname}. /api/v1/openapi.json lists them`));
}

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT };
