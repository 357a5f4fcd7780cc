import path from "node:path";

/** A file that ships with the server. The working directory is the checkout, or `dist/` with the same layout. */
export function shippedFile(relative: string): string {
  return path.join(/* turbopackIgnore: true */ process.cwd(), relative);
}
