import type { ReactNode } from "react";
import { Select, Tick, ticked } from "@/components/ui/controls";
import type { Preview } from "@/lib/datasets/files/schema";
import { type Choices, ROLES, withRole } from "./roles";

type Props = { preview: Preview; choices: Choices; onChange: (choices: Choices) => void };

export function ColumnsForm({ preview: { columns, format }, choices, onChange }: Props): ReactNode {
  return (
    <table aria-label="Columns" className="plain-table table-fixed">
      <thead>
        <tr>
          <th className="w-1/4">Column</th>
          <th>First value</th>
          <th className="w-40">Use as</th>
        </tr>
      </thead>
      <tbody>
        {columns.map(({ name, sample }) => (
          <tr key={name}>
            <td className="truncate font-medium" title={name}>
              {name}
            </td>
            <td>
              <div className="flex items-center gap-3">
                <span className="flex-1 truncate text-muted" title={sample}>
                  {sample}
                </span>
                {format !== "JSON" && /^\s*[[{]/.test(sample) && (
                  <Tick
                    checked={choices.json.includes(name)}
                    onTick={(on) => onChange({ ...choices, json: ticked(choices.json, name, on) })}
                  >
                    Read as JSON
                  </Tick>
                )}
              </div>
            </td>
            <td>
              <Select
                aria-label={`Use ${name} as`}
                className="w-full"
                options={ROLES}
                value={choices.roles.get(name) ?? ""}
                onPick={(role) => onChange(withRole(choices, name, role))}
              />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
