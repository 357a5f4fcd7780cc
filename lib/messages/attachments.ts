import type { Attachment } from "@/lib/conversations/schema";
import type { JsonObject } from "@/lib/json/exact";
import { objectOf, stringOf } from "@/lib/json/fields";

const MEDIA = /image|audio|video|file|document|blob|uri|binary/;

/** Describes an image or a file without its bytes, which every later call would repeat. */
export function readAttachment(partType: string, part: JsonObject): Attachment | undefined {
  if (!MEDIA.test(partType)) return undefined;
  const inner = part.image_url ?? part.source ?? part.input_audio ?? part.file ?? part.image;
  const fields = { ...part, ...objectOf(inner) };
  const first = (...keys: string[]): string | undefined => keys.map((key) => stringOf(fields[key])).find(Boolean);
  const source = stringOf(inner) ?? first("url", "uri", "fileUri", "file_uri", "data", "file_data", "content") ?? "";
  const dataUrl = /^data:([^;,]*)[^,]*,/.exec(source.slice(0, 200));
  const linked = !dataUrl && /^[a-z][\w+.-]*:\/\//i.test(source.slice(0, 40));
  const mediaType = first("media_type", "mediaType", "mime_type", "mimeType") ?? (dataUrl?.[1] || undefined);
  const bytes = Math.floor(((source.length - (dataUrl?.[0].length ?? 0)) * 3) / 4);
  return {
    type: /image|audio|video/.exec(`${partType} ${mediaType} ${first("modality")}`)?.[0] ?? "file",
    media_type: mediaType,
    name: first("filename", "title", "file_id"),
    url: linked ? source : undefined,
    bytes: linked || source === "" ? undefined : bytes,
  };
}
