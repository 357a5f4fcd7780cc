import { PRODUCTS } from "../catalogue";
import type { Issue } from "../shop";
import type { ToolName } from "../tools";

export type Request = { name: ToolName; input: Record<string, unknown> };

const ISSUES: [Issue, RegExp][] = [
  ["damaged", /damaged|torn|cracked|dented/i],
  ["warranty", /warranty|broke|leak|stopped working/i],
  ["exchange", /exchange|swap|too (small|big)/i],
  ["billing", /charged|invoice|payment/i],
  ["return", /return|refund|send .*back/i],
  ["order_change", /cancel|address/i],
  ["missing", /missing|lost|never (came|arrived)/i],
  ["account", /account|password/i],
];

/** The tool calls that a question asks for, found by keywords. */
export function route(question: string): Request[] {
  const text = question.toLowerCase();
  const requests: Request[] = [];
  for (const number of question.match(/\b\d{9}\b/g) ?? []) {
    requests.push({ name: "track_package", input: { tracking_number: Number(number) } });
  }
  const [order, code] = [question.match(/\b\d{5}\b/)?.[0], question.match(/\b[A-Z]{4,}\d+\b/)?.[0]];
  if (order && code)
    requests.push({ name: "apply_discount_code", input: { order_id: Number(order), discount_code: code } });
  const issue = ISSUES.find(([, pattern]) => pattern.test(question));
  if (issue) requests.push({ name: "customer_support", input: { issue_type: issue[0] } });
  if (requests.length > 0) return requests;

  const [a, b] = PRODUCTS.filter(({ id, name }) => question.includes(id) || text.includes(name.toLowerCase()));
  if (a && b) return [{ name: "product_comparison", input: { product_a_id: a.id, product_b_id: b.id } }];
  if (a) return [{ name: "product_details", input: { product_id: a.id } }];
  const query = PRODUCTS.find(({ category }) => text.includes(category.slice(0, -1)))?.category;
  const budget = text.match(/(?:under|below|up to) €?(\d+)/)?.[1];
  return query ? [{ name: "product_search", input: { query, ...(budget && { max_price: Number(budget) }) } }] : [];
}
