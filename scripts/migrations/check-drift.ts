import { readMigrations } from "@/lib/db/migrate";
import { missingSql } from "./diff";

const sql = await missingSql(readMigrations());
if (sql === null) {
  console.log("The migrations match the schema.");
} else {
  console.error(`prisma/schema.prisma has changes that no migration makes:\n\n${sql}\nRun: npm run migration -- NAME`);
  process.exitCode = 1;
}
