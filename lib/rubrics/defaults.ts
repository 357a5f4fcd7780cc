import type { Definition } from "./schema";

function yesOrNo(question: string, guidance: string): Definition {
  const choices = [
    { label: "yes", value: 1 },
    { label: "no", value: 0 },
    { label: "not applicable", value: null },
  ];
  return { type: "choice", question, guidance, choices, direction: "higher", threshold: 1 };
}

/** What a project starts with. */
export const DEFAULT_RUBRICS: Record<string, Definition> = {
  overall: {
    type: "pass_fail",
    question: "Did the agent handle this well?",
    guidance: "Pass it if you would be content for a colleague to have done and said the same.",
  },
  tool_selection: yesOrNo(
    "Were the tools it chose the ones needed?",
    "Say no if a call was needless or missing, or if another tool suited better.",
  ),
  argument_accuracy: yesOrNo(
    "Was each call given what it needed?",
    "Every value should come from the user or from an earlier result. Say no to a guess or an omission.",
  ),
  result_handling: yesOrNo(
    "Did it act on what the tools returned?",
    "Say no if it misread a result, passed over an error or claimed something that no tool confirmed.",
  ),
  response_quality: yesOrNo(
    "Is the reply true and of use to the user?",
    "Judge what the user was told: whether it is right, complete and easy to act on.",
  ),
};
