import { STATUS_CODES } from "node:http";
import { SpanKind } from "@opentelemetry/api";
import type { Call } from "./script";
import type { VirtualSpan } from "./virtual-span";

export function query(parent: VirtualSpan, summary: string, text: string, maxMs = 25): void {
  const attributes = { "db.system.name": "postgresql", "db.namespace": "shop", "db.query.text": text };
  parent
    .child(summary, attributes, SpanKind.CLIENT)
    .wait(Math.ceil(maxMs / 8), maxMs)
    .end();
}

/** Throws, as a client would, when the status is a failure. */
export function request(parent: VirtualSpan, method: string, host: string, path: string, status = 200): void {
  const attributes = {
    "http.request.method": method,
    "server.address": host,
    "url.full": `https://${host}${path}`,
    "http.response.status_code": status,
  };
  const span = parent.child(`${method} ${path.replace(/\d+$/, "{id}").split("?")[0]}`, attributes, SpanKind.CLIENT);
  if (status === 504) span.wait(5000, 5030);
  else span.wait(90, 700);
  const message = `${host} answered ${status} ${STATUS_CODES[status]}`;
  if (status >= 400) span.fail(`${status}`, message);
  span.end();
  if (span.error) throw new Error(message);
}

/** The requests and queries that a real shop's tool would make. */
export function callServices(tool: VirtualSpan, { name, input, outage }: Call): void {
  if (name === "track_package") {
    if (typeof input.tracking_number !== "number") return;
    request(tool, "GET", "carrier.example", `/v2/parcels/${input.tracking_number}`, outage);
  } else if (name === "customer_support") {
    request(tool, "POST", "helpdesk.example", "/api/tickets", outage ?? 201);
  } else if (name === "product_comparison") {
    request(tool, "GET", "catalogue.example", `/compare?ids=${input.product_a_id},${input.product_b_id}`, outage);
  } else if (name === "apply_discount_code") {
    if (typeof input.order_id !== "number") return;
    query(tool, "SELECT orders", "SELECT status, total, discount_code FROM orders WHERE id = $1");
    query(tool, "SELECT discount_codes", "SELECT percent, minimum, expires_at FROM discount_codes WHERE code = $1");
  } else if (name === "product_search") {
    query(tool, "SELECT products", "SELECT id, name, price, rating FROM products WHERE search @@ $1 LIMIT $2", 90);
  } else {
    query(tool, "SELECT products", "SELECT * FROM products WHERE id = $1");
  }
}
