"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { plural } from "@/components/format/numbers";
import { useBounded } from "@/components/ui/bounded";
import { Disclosure } from "@/components/ui/disclosure";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { useRaw } from "./raw";
import { asTable, asText, isScalar } from "./shapes";

/** Every third level starts folded, which bounds both the indent and the work of one render. */
const FOLD_EVERY = 3;

const Absent = ({ children }: { children: string }): ReactNode => <span className="text-muted italic">{children}</span>;

function Table({ columns, records }: { columns: string[]; records: JsonObject[] }): ReactNode {
  const { items, more } = useBounded(records);
  return (
    <>
      <table className="w-full text-left text-xs leading-5">
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" className="pr-3 font-normal text-muted last:pr-0">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map(([position, record]) => (
            <tr key={position} className="border-t align-top">
              {columns.map((column) => (
                <td key={column} className="py-0.5 pr-3 last:pr-0 *:wrap-break-word!">
                  <Readable value={record[column] ?? null} depth={0} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

function Fields({ entries, depth }: { entries: [string, Json][]; depth: number }): ReactNode {
  const { items, more } = useBounded(entries);
  return (
    <>
      <dl className="grid grid-cols-[fit-content(10rem)_minmax(4rem,1fr)] gap-x-3 gap-y-0.5">
        {items.map(([position, [key, value]]) => {
          const nested = !isScalar(value) && Object.keys(value ?? {}).length > 0;
          return (
            <div key={position} className="contents">
              <dt className={clsx("verbatim text-muted", nested && "col-span-2")}>{key}</dt>
              <dd className={clsx("min-w-0", nested && "col-span-2 mb-0.5 ml-0.5 overflow-x-auto border-l pl-2.5")}>
                <Readable value={value} depth={depth + 1} />
              </dd>
            </div>
          );
        })}
      </dl>
      {more}
    </>
  );
}

function List({ list, depth }: { list: Json[]; depth: number }): ReactNode {
  const { items, more } = useBounded(list);
  return (
    <>
      <ol className={clsx(!list.every(isScalar) && "divide-y *:py-1 *:first:pt-0 *:last:pb-0")}>
        {items.map(([position, item]) => (
          <li key={position} className="flex gap-2">
            {list.length > 1 && (
              <span aria-hidden="true" className="text-2xs leading-5 text-muted tabular-nums select-none">
                {position + 1}
              </span>
            )}
            <div className="min-w-0 flex-1">
              <Readable value={item} depth={depth + 1} />
            </div>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}

function Readable({ value, depth }: { value: Json; depth: number }): ReactNode {
  if (value === null) return <Absent>null</Absent>;
  if (value === "") return <Absent>empty text</Absent>;
  if (!Array.isArray(value) && !isJsonObject(value)) return <span className="verbatim">{asText(value)}</span>;
  const size = Object.keys(value).length;
  if (size === 0) return <Absent>{Array.isArray(value) ? "empty list" : "no fields"}</Absent>;
  if (depth > FOLD_EVERY) {
    return (
      <Disclosure summary={plural(size, Array.isArray(value) ? "item" : "field")}>
        <Readable value={value} depth={1} />
      </Disclosure>
    );
  }
  if (!Array.isArray(value)) return <Fields entries={Object.entries(value)} depth={depth} />;
  const table = asTable(value);
  return table ? <Table {...table} /> : <List list={value} depth={depth} />;
}

/** Any JSON as labelled fields, lists and tables, for people who read no JSON. Keys, text and digits stay exact. */
export function ValueView({ value }: { value: Json }): ReactNode {
  if (useRaw()) return <pre className="verbatim font-mono text-xs leading-5">{asText(value, 2)}</pre>;
  return (
    <div className="min-w-0 text-sm">
      <Readable value={value} depth={0} />
    </div>
  );
}
