/** The server refused a request, and this is its message; or it could not be reached, and there is no `status`. */
export class ToolmarkError extends Error {
  override readonly name = "ToolmarkError";

  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}
