/** What a column is, as the parameter that says so. An input needs none. */
export const ROLES: [string, string][] = [
  ["", "Input"],
  ["output_key", "Expected reply"],
  ["expected_keys", "Expected value"],
  ["metadata_keys", "Metadata"],
  ["split_keys", "Split"],
  ["ignore_keys", "Leave out"],
];

export type Choices = { sheet?: string; roles: Map<string, string>; json: string[] };

export const NO_CHOICES: Choices = { roles: new Map(), json: [] };

/** Only one column can be the reply. */
export function withRole(choices: Choices, column: string, role: string): Choices {
  const others = [...choices.roles].map(([name, own]): [string, string] => [
    name,
    own === role && own === "output_key" ? "expected_keys" : own,
  ]);
  return { ...choices, roles: new Map(others).set(column, role) };
}

export function queryOf({ sheet, roles, json }: Choices): URLSearchParams {
  const named = [...roles].flatMap(([column, role]) => (role ? [[role, column]] : []));
  return new URLSearchParams([
    ...named,
    ...json.map((column) => ["json_keys", column]),
    ...(sheet ? [["sheet", sheet]] : []),
  ]);
}
