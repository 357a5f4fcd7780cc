import { expect, test } from "vitest";
import { useServer } from "@/e2e/support/client";

const client = useServer();

async function send(project, path, body, method = "POST") {
  const response = await fetch(`${client.projectUrl(project)}/datasets${path}`, { method, body });
  return { status: response.status, ...(await response.json()) };
}

test("a file makes a project and a dataset, and the same name its next version", async () => {
  const csv = '\uFEFFsep=;\r\nquestion;zip;answer;by\r\n"Where;\nis it?";00742;Here;Ana\r\n\r\nWhen?;;;\r\n';
  const query = "?name=faq&expected_keys=answer&metadata_keys=zip,by";
  const { data } = await send("files", query, csv);
  expect(data).toMatchObject({ version: 1, example_count: 2 });
  const first = await client.get("files", `/datasets/${data.id}/examples?limit=1`);
  const rest = await client.get("files", `/datasets/${data.id}/examples?cursor=${first.next_cursor}`);
  expect([...first.data, ...rest.data]).toMatchObject([
    { input: { question: "Where;\nis it?" }, expected: { answer: "Here" }, metadata: { zip: "00742", by: "Ana" } },
    { input: { question: "When?" }, expected: { answer: "" }, metadata: { zip: "", by: "" } },
  ]);
  expect((await send("files", query, `${csv}Why?;;;`)).data).toMatchObject({
    id: data.id,
    version: 2,
    example_count: 3,
  });
  expect((await client.get("files", `/datasets/${data.id}/examples?limit=1`)).data).toEqual(first.data);
});

test("a bad file names its row and keeps nothing, not even the project", async () => {
  const { status, error } = await send("bad", "?name=faq", "a,b\n1,2\n3,4,5\n");
  expect([status, error.message]).toEqual([400, expect.stringContaining("Row 3")]);
  await expect(client.get("bad")).rejects.toThrow("404");
});

test("a name belongs to one dataset until that is deleted", async () => {
  const { data } = await send("names", "?name=one", "q\na");
  const named = (name) => JSON.stringify({ name });
  const other = (await send("names", "/empty", named("two"))).data;
  expect(await client.get("names", `/datasets/${other.id}/examples`)).toMatchObject({ total: 0 });
  expect(await send("names", `/${other.id}`, named("one"), "PUT")).toMatchObject({ status: 409 });
  await send("names", `/${data.id}`, undefined, "DELETE");
  expect((await send("names", `/${other.id}`, named("one"), "PUT")).data).toMatchObject({ name: "one" });
  await expect(client.get("names", `/datasets/${data.id}`)).rejects.toThrow("404");
});
