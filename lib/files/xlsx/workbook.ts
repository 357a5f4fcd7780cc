import { posix } from "node:path";
import { badFile } from "../place";
import type { Archive } from "./archive";
import { BUILT_IN_FORMATS, isShownText } from "./shown";

export type Workbook = {
  /** Those that are not hidden. */
  sheets: { name: string; part: string }[];
  strings: string[];
  /** The number format of each cell style. */
  formats: string[];
  from1904: boolean;
};

type Link = { id: string | undefined; type: string; part: string };

async function linksOf(archive: Archive, from: string): Promise<Link[]> {
  const folder = posix.dirname(from);
  const part = posix.join(folder, "_rels", `${posix.basename(from)}.rels`);
  const links: Link[] = [];
  if (!archive.has(part)) return links;
  await archive.visit(part, {
    open(_, { Id: id, Type: type = "", Target: target }) {
      if (target) links.push({ id, type: posix.basename(type), part: posix.resolve("/", folder, target).slice(1) });
    },
  });
  return links;
}

async function stringsIn(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  await archive.visit(part, {
    open: (name) => name === "si" && strings.push(""),
    text(text, path) {
      if (isShownText(path)) strings[strings.length - 1] += text;
    },
  });
  return strings;
}

async function formatsIn(archive: Archive, part: string): Promise<string[]> {
  const own = new Map<number, string>();
  const ids: number[] = [];
  await archive.visit(part, {
    open(_, { numFmtId = "0", formatCode = "General" }, path) {
      if (path.at(-2) === "numFmts") own.set(Number(numFmtId), formatCode);
      if (path.at(-2) === "cellXfs") ids.push(Number(numFmtId));
    },
  });
  return ids.map((id) => own.get(id) ?? BUILT_IN_FORMATS.get(id) ?? "General");
}

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const main = (await linksOf(archive, "")).find(({ type }) => type === "officeDocument")?.part;
  if (!main || !/workbook[^/]*\.xml$/i.test(main)) {
    throw badFile("The file is a ZIP archive, but no Excel workbook (.xlsx). Unpack it, or save it as xlsx or CSV");
  }
  const links = await linksOf(archive, main);
  const workbook: Workbook = { sheets: [], strings: [], formats: [], from1904: false };
  await archive.visit(main, {
    open(element, { name = "", id, state = "visible", date1904 }) {
      if (element === "workbookPr") workbook.from1904 ||= date1904 === "1" || date1904 === "true";
      const link = element === "sheet" && state === "visible" ? links.find((one) => one.id === id) : undefined;
      if (link?.type === "worksheet") workbook.sheets.push({ name, part: link.part });
    },
  });
  for (const { type, part } of links) {
    if (type === "sharedStrings") workbook.strings = await stringsIn(archive, part);
    if (type === "styles") workbook.formats = await formatsIn(archive, part);
  }
  return workbook;
}
