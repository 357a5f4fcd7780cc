"use client";

import { ImageOff } from "lucide-react";
import { memo, type ReactNode } from "react";
import Markdown, { type Components, type Options } from "react-markdown";
import remarkBreaks from "remark-breaks";
import remarkGfm from "remark-gfm";
import { Boundary } from "@/components/ui/boundary";
import { useRaw } from "./raw";

/** Parsing is not linear on hostile text, so anything longer is shown as it was written. */
const MAX_MARKDOWN_LENGTH = 20_000;

/** Turns off the syntax that would swallow text: HTML, link definitions, and indentation as code. */
function remarkLiteral(this: { data(): object }): void {
  const data: { micromarkExtensions?: object[] } = this.data();
  data.micromarkExtensions ??= [];
  data.micromarkExtensions.push({
    disable: { null: ["htmlFlow", "htmlText", "definition", "gfmFootnoteDefinition", "codeIndented"] },
  });
}

const PLUGINS: Options["remarkPlugins"] = [[remarkGfm, { singleTilde: false }], remarkBreaks, remarkLiteral];

const Heading = ({ children }: { children?: ReactNode }): ReactNode => <h3>{children}</h3>;

const COMPONENTS: Components = {
  ...Object.fromEntries(["h1", "h2", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
  a: ({ href, children }) =>
    href ? (
      <a href={href} title={href} target="_blank" rel="noreferrer nofollow" className="link">
        {children}
      </a>
    ) : (
      children
    ),
  // Fetching an image would tell its host who read the conversation, and whatever the model put in the address.
  img: ({ src, alt }) => (
    <span className="rounded-sm border bg-sunken px-1.5 py-0.5 text-xs text-muted">
      <ImageOff className="mr-1 inline size-3 align-[-2px]" />
      Image not loaded: {alt} {typeof src === "string" && src}
    </span>
  ),
  input: ({ checked }) => (checked ? "☑" : "☐"),
};

export function PlainText({ text }: { text: string }): ReactNode {
  return (
    <div dir="auto" className={useRaw() ? "verbatim font-mono text-xs leading-5" : "verbatim"}>
      {text}
    </div>
  );
}

export const Prose = memo(function Prose({ text }: { text: string }): ReactNode {
  const plain = <PlainText text={text} />;
  if (useRaw() || text.length > MAX_MARKDOWN_LENGTH) return plain;
  return (
    <Boundary name="The text" fallback={plain}>
      <div dir="auto" className="markdown">
        <Markdown remarkPlugins={PLUGINS} components={COMPONENTS}>
          {text}
        </Markdown>
      </div>
    </Boundary>
  );
});
