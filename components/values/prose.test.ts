import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Prose } from "./prose";

const render = (text: string) => renderToStaticMarkup(createElement(Prose, { text }));

test.each(["<order_id>", "<answer>", "<script>", "<!-- note -->"])("%s is shown literally", (tag) => {
  const escaped = tag.replace("<", "&lt;").replace(">", "&gt;");
  expect(render(`${tag}\n**bold** ${tag}`)).toContain(`${escaped}<br/>\n<strong>bold</strong> ${escaped}`);
});

test("an image becomes its address, and a script link becomes text", () => {
  const html = render("![chart](https://images.example/a.png) [run](javascript:alert(1))");
  expect(html).toContain("https://images.example/a.png");
  expect(html).not.toMatch(/<img|<link|<a /);
});

test("a line that looks like a link definition does not vanish", () => {
  expect(render("[note]: refunded")).toContain("[note]: refunded");
});
