import type { ReactNode } from "react";
import { Group, Input, Select } from "@/components/ui/controls";
import type { Catalogue } from "@/lib/evaluators/schema";

type Props = {
  /** Each input and its path now. */
  paths: [string, string][];
  fields: Catalogue["fields"];
  onMap: (name: string, path: string) => void;
};

/** A path is a field of the item, and optionally keys inside it. */
export function MappingFields({ paths, fields, onMap }: Props): ReactNode {
  if (paths.length === 0) return null;
  const options = fields.map(({ name }): [string, string] => [name, name]);
  return (
    <Group name="Where its inputs come from">
      {paths.map(([name, path]) => {
        const [start = "", ...keys] = path.split(".");
        const field = fields.find((one) => one.name === start);
        const map = (from: string, inside: string): void => onMap(name, inside ? `${from}.${inside}` : from);
        return (
          <div key={name} className="mb-2 grid grid-cols-[7rem_9rem_1fr] items-center gap-x-1.5 gap-y-0.5">
            <span className="truncate font-mono text-xs">{name}</span>
            <Select
              required
              aria-label={`Source of ${name}`}
              options={field ? options : [["", "Choose"], ...options]}
              value={field?.name ?? ""}
              onPick={(picked) => map(picked, "")}
            />
            <Input
              aria-label={`Keys inside the source of ${name}`}
              placeholder="All of it, or keys such as order.id"
              disabled={!field}
              value={keys.join(".")}
              onText={(inside) => map(start, inside)}
            />
            <p className="col-span-2 col-start-2 text-xs text-muted">{field?.about}</p>
          </div>
        );
      })}
    </Group>
  );
}
