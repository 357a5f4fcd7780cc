import { type Answer, type Protocol, pieces } from "./protocol";

const callsOf = ({ calls = [] }: Answer) => calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));

function candidate({ model, serial, usage: { input, output } }: Answer, parts: object[], last: boolean) {
  return {
    responseId: `response-${serial}`,
    modelVersion: model,
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason: last ? "STOP" : undefined }],
    usageMetadata: last
      ? { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output }
      : undefined,
  };
}

/** The Gemini API, whose calls have no ids. */
export const gemini: Protocol = {
  path: /:(generateContent|streamGenerateContent\?alt=sse)$/,
  whole: (answer) => candidate(answer, [...(answer.text ? [{ text: answer.text }] : []), ...callsOf(answer)], true),
  streamed(answer) {
    const chunks = [...pieces(answer.text).map((text) => [{ text }]), callsOf(answer)].filter((parts) => parts.length);
    return chunks.map((parts, index) => candidate(answer, parts, index === chunks.length - 1));
  },
};
