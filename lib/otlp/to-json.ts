import { exactNumber, type Json, type JsonObject } from "@/lib/json/exact";
import { FIELDS, type Field, type MessageName } from "./messages";
import { decodeText } from "./text";
import { decode } from "./wire";

/** OTLP/JSON: ids in hex, enums as integers, 64-bit integers as decimal strings. */
export function jsonFromProtobuf(name: MessageName, bytes: Buffer): JsonObject {
  const decoded: Record<string, unknown> = decode(name, bytes);
  const json: JsonObject = {};
  for (const field of FIELDS[name]) {
    const value = field && decoded[field.name];
    if (!field || value === undefined) continue;
    json[field.name] = Array.isArray(value) ? value.map((item) => convert(field, item)) : convert(field, value);
  }
  return json;
}

function convert(field: Field, value: unknown): Json {
  if (typeof value === "boolean") return value;
  if (Object.is(value, -0)) return exactNumber("-0.0");
  if (typeof value === "number" && Number.isFinite(value)) return value;
  if (!Buffer.isBuffer(value)) return String(value);
  if (field.message) return jsonFromProtobuf(field.message, value);
  return field.scalar === "text" ? decodeText(value) : value.toString(field.scalar === "id" ? "hex" : "base64");
}
