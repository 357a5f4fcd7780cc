import type { ReactNode } from "react";
import { nameInWords } from "@/components/scores/words";
import { Input, Select, Tick } from "@/components/ui/controls";
import { Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import type { JsonObject } from "@/lib/json/exact";
import { listOf, stringOf } from "@/lib/json/fields";
import { type CheckKind, settingsOf } from "./draft";

type ControlProps = { schema: JsonObject; required: boolean; value: string; onText: (text: string) => void };

function Control({ schema, ...props }: ControlProps): ReactNode {
  const options = listOf(schema.enum).map((one): [string, string] => [`${one}`, nameInWords(`${one}`)]);
  if (options.length > 0) return <Select options={options} value={props.value} onPick={props.onText} />;
  switch (schema.type) {
    case "object":
      return (
        <TextArea
          className="text-field font-mono text-xs"
          placeholder='{"type": "object"}'
          spellCheck={false}
          {...props}
        />
      );
    case "array":
      return <Input placeholder="Names, with commas between" {...props} />;
    case "string":
      return <Input spellCheck={false} {...props} />;
    default:
      return <Input type="number" min={0} step={schema.type === "integer" ? 1 : "any"} className="w-40" {...props} />;
  }
}

type Props = { check: CheckKind; texts: Record<string, string>; setText: (name: string, text: string) => void };

/** Drawn from the check's own schema, so that a new check needs no form. */
export function CheckFields({ check, texts, setText }: Props): ReactNode {
  return settingsOf(check).map(([name, schema]) => {
    const [title, hint] = [stringOf(schema.title) ?? name, stringOf(schema.description)];
    return schema.type === "boolean" ? (
      <Tick key={name} checked={texts[name] === "true"} onTick={(on) => setText(name, `${on}`)}>
        {title}
      </Tick>
    ) : (
      <Labelled key={name} name={title} {...(hint && { hint })}>
        <Control
          schema={schema}
          required={listOf(check.settings.required).includes(name)}
          value={texts[name] ?? ""}
          onText={(text) => setText(name, text)}
        />
      </Labelled>
    );
  });
}
