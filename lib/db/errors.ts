import { z } from "zod";

const driverError = z.object({ cause: z.object({ originalCode: z.string() }) });
const prismaError = z.object({ meta: z.object({ driverAdapterError: driverError }) });

/** Prisma wraps the driver's error for most statements, and passes it on bare for the rest and for COMMIT. */
function sqlState(error: unknown): string | undefined {
  const driver = prismaError.safeParse(error).data?.meta.driverAdapterError ?? driverError.safeParse(error).data;
  return driver?.cause.originalCode;
}

/**
 * True when the database refused the values themselves, so that retrying cannot help: SQLSTATE classes
 * 22 (data exception), 23 (integrity constraint violation) and 54 (program limit exceeded).
 */
export function isDataError(error: unknown): boolean {
  return /^(22|23|54)/.test(sqlState(error) ?? "");
}
