import { isExactNumber, isJsonObject, type Json, parseJson, stringifyJson } from "@/lib/json/exact";
import { cut } from "@/lib/text/clean";
import { nests, tooDeep, tooMany } from "./check";
import { MAX_NESTING, MAX_VALUES } from "./limits";
import { FIELDS, type Field, type Fields, type MessageName, type Scalar } from "./messages";
import { Refusal } from "./refusal";
import { encodeText } from "./text";
import { encode } from "./wire";

// Each level of an attribute takes four of JSON, below the dozen that lead to it.
const MAX_DEPTH = MAX_NESTING * 4 + 16;

/** Encodes an OTLP/JSON request as protobuf, so that nothing later tells the two apart. */
export function protobufFromJsonText(name: MessageName, body: Buffer): Buffer {
  const text = new TextDecoder().decode(body);
  if (text.trim() === "") return Buffer.alloc(0);
  let value: Json;
  try {
    value = parseJson(text, MAX_DEPTH, MAX_VALUES * 2);
  } catch (error) {
    const { message } = error as Error;
    if (!(error instanceof RangeError)) throw new Refusal("invalid", `The body is not JSON: ${message}`);
    throw message.includes("nested") ? tooDeep() : tooMany(MAX_VALUES, "attributes and other values");
  }
  return protobufFromJson(name, value);
}

export function protobufFromJson(name: MessageName, value: Json): Buffer {
  const path: (string | number)[] = [];

  function mismatch(expected: string, found: Json): Refusal {
    const place = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
    const subject = place.slice(1) || "The body";
    return new Refusal("invalid", `${subject} should be ${expected}, not ${cut(stringifyJson(found), 60)}`);
  }

  function at<T>(key: string | number, convert: () => T): T {
    path.push(key);
    const converted = convert();
    path.pop();
    return converted;
  }

  function one(field: Field, item: Json, nesting: number): unknown {
    if (field.message) return message(field.message, item ?? {}, nesting + Number(nests(field.message)));
    const [expected, convert] = SCALARS[field.scalar];
    const converted = convert(item);
    if (converted === undefined) throw mismatch(expected, item);
    return converted;
  }

  function message(type: MessageName, object: Json, nesting: number): Buffer {
    if (nesting > MAX_NESTING) throw tooDeep();
    if (!isJsonObject(object)) throw mismatch("an object", object);
    const fields: Record<string, unknown> = {};
    for (const field of FIELDS[type]) {
      const item = field && object[field.name];
      if (!field || item === undefined || item === null) continue;
      fields[field.name] = at(field.name, () => {
        if (!field.list) return one(field, item, nesting);
        if (!Array.isArray(item)) throw mismatch("an array", item);
        return item.map((element, index) => at(index, () => one(field, element, nesting)));
      });
    }
    return encode(type, fields as Fields<MessageName>);
  }

  return message(name, value, 0);
}

const HEX = /^(?:[0-9a-f]{2})*$/i;
const BASE64 = /^[\w+/-]*={0,2}$/;
/** No id is one byte long, so this gets its span rejected and leaves the neighbours alone. */
const INVALID_ID = Buffer.of(0xff);

const LEVELS = ["TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"];

// The specification asks for integers, but protobuf's own JSON printers write names.
const ENUMS = new Map([
  ...["UNSPECIFIED", "INTERNAL", "SERVER", "CLIENT", "PRODUCER", "CONSUMER"].map(numbered("SPAN_KIND_")),
  ...["UNSET", "OK", "ERROR"].map(numbered("STATUS_CODE_")),
  ...["UNSPECIFIED", ...LEVELS.flatMap((level) => [level, `${level}2`, `${level}3`, `${level}4`])].map(
    numbered("SEVERITY_NUMBER_"),
  ),
]);

function numbered(prefix: string): (name: string, index: number) => [Json, number] {
  return (name, index) => [prefix + name, index];
}

function digitsOf(value: Json): string {
  if (isExactNumber(value)) return value.digits;
  return typeof value === "number" || typeof value === "string" ? String(value) : "";
}

function integer(value: Json, min: bigint, max: bigint): bigint | undefined {
  const digits = digitsOf(value);
  const whole = digits !== "" && Number.isInteger(Number(digits));
  const parsed = /^-?\d{1,20}$/.test(digits) ? BigInt(digits) : whole ? BigInt(Number(digits)) : undefined;
  return parsed !== undefined && parsed >= min && parsed <= max ? parsed : undefined;
}

function small(value: Json, min: bigint, max: bigint): number | undefined {
  const parsed = integer(value, min, max);
  return parsed === undefined ? undefined : Number(parsed);
}

function double(value: Json): number | undefined {
  const digits = digitsOf(value);
  return digits === "NaN" || (digits !== "" && !Number.isNaN(Number(digits))) ? Number(digits) : undefined;
}

const SCALARS: Record<Scalar, [expected: string, convert: (value: Json) => unknown]> = {
  text: ["a string", (value) => (typeof value === "string" ? encodeText(value) : undefined)],
  bytes: [
    "base64",
    (value) => (typeof value === "string" && BASE64.test(value) ? Buffer.from(value, "base64") : undefined),
  ],
  id: [
    "hex",
    (value) =>
      typeof value === "string" && value.length <= 64 && HEX.test(value) ? Buffer.from(value, "hex") : INVALID_ID,
  ],
  bool: ["true or false", (value) => (typeof value === "boolean" ? value : undefined)],
  uint32: ["a count", (value) => small(value, 0n, 2n ** 32n - 1n)],
  fixed32: ["a 32-bit integer", (value) => small(value, 0n, 2n ** 32n - 1n)],
  enum: ["an integer", (value) => ENUMS.get(value) ?? small(value, -(2n ** 31n), 2n ** 31n - 1n)],
  int64: ["a 64-bit integer", (value) => integer(value, -(2n ** 63n), 2n ** 63n - 1n)],
  fixed64: ["nanoseconds since 1970", (value) => integer(value, 0n, 2n ** 64n - 1n)],
  double: ["a number", double],
};
