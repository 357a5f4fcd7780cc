import { afterAll, beforeAll } from "vitest";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import { exportRequest } from "@/lib/testing/spans";
import { type Server, type ServerOptions, settled, startServer } from "./server";

/** Talks to a running server as an outside program does. */
export function clientOf(server: () => Server) {
  const projectUrl = (project: string) => `${server().url}/api/v1/projects/${encodeURIComponent(project)}`;

  function post(body: BodyInit, headers: Record<string, string> = {}, url = `${server().otlpHttpUrl}/v1/traces`) {
    const init = { method: "POST", body, headers: { "content-type": "application/json", ...headers }, duplex: "half" };
    return fetch(url, init);
  }

  async function get(project: string, path = "") {
    const response = await fetch(projectUrl(project) + path);
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    return parseJson(text);
  }

  return {
    server,
    projectUrl,
    post,
    get,
    /** Sends spans as OTLP/JSON and waits until they are assembled. */
    async deliver(project: string, spans: object[]) {
      const response = await post(stringifyJson(exportRequest(spans, { "openinference.project.name": project })));
      if (response.status !== 200) throw new Error(`${response.status} ${await response.text()}`);
      await settled(server().url);
      return response.json();
    },
    /** Imports a file, and throws what the server said if it was refused. */
    async upload(project: string, file: Uint8Array | string) {
      const response = await post(Buffer.from(file), {}, `${projectUrl(project)}/conversations/import`);
      if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
      return (await response.json()).data;
    },
    download: (project: string, query = "") => fetch(`${projectUrl(project)}/conversations/export?${query}`),
    /** A project's conversations in full, oldest first. */
    async conversations(project: string, query = "") {
      const { data } = await get(project, `/conversations?limit=1000&${query}`);
      return Promise.all(data.reverse().map(async ({ id }) => (await get(project, `/conversations/${id}`)).data));
    },
  };
}

/** One server for the tests of this file. */
export function useServer(options?: ServerOptions) {
  let server: Server;
  beforeAll(async () => {
    server = await startServer(options);
  });
  afterAll(() => server?.stop());
  return clientOf(() => server);
}
