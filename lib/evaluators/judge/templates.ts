import type { Template } from "../schema";

const choices = [
  { label: "correct", value: 1 },
  { label: "incorrect", value: 0 },
];

function template(name: string, description: string, needs: Template["needs"], ...paragraphs: string[]): Template {
  return { name, description, needs, choices, template: paragraphs.join("\n\n") };
}

/** Each asks one thing and says what to leave to the others, so that one mistake does not fail all five. */
export const TEMPLATES: Template[] = [
  template(
    "routing",
    "Should a tool have been called?",
    "nothing",
    "Decide whether the agent was right to use tools, or right to do without them.",
    "A tool is called for when the request needs facts or an action that one of the tools on offer provides. None is called for by small talk, by a question that the conversation already answers, by a request that no tool serves, or when the agent first has to ask the user for something that the tool requires.",
    "Answer correct if the agent called a tool where one was called for and held back where none was. Answer incorrect otherwise. Which tool it took, and with what arguments, is not your concern.",
  ),
  template(
    "tool_selection",
    "Were the tools it chose the ones needed?",
    "nothing",
    "Decide whether the agent chose the right tools out of those on offer. Go by what each tool's description says it does.",
    "Answer incorrect if a tool that the request needed was not called, if a call did nothing for the request, if another tool suited it better, or if the agent called a tool that is not on offer. Otherwise answer correct, also where no tool was needed and none was called. Leave the arguments and the wording of the reply aside.",
  ),
  template(
    "parameter_extraction",
    "Was each call given the right arguments?",
    "tool_call",
    "Decide whether the agent filled in its tool calls properly. Trace each argument back to where it came from: the user's words, the instructions or an earlier result.",
    "Answer incorrect if a value was made up, miscopied, put in the wrong field or given in a form that the tool's schema does not allow, or if a detail that the user gave and the tool accepts was left out. Otherwise answer correct. Take the choice of tool as given.",
  ),
  template(
    "result_handling",
    "Did it act on what the tools returned?",
    "tool_result",
    "Decide whether the agent made sound use of what its tools returned. Compare each result and each error with what the agent did and said next.",
    "Answer incorrect if it misread or contradicted a result, carried on as though a failed call had worked, or told the user of an outcome that no result supports. Otherwise answer correct. A tool's failure is not the agent's, as long as the agent recovers or says so.",
  ),
  template(
    "response_quality",
    "Is the reply true and of use to the user?",
    "nothing",
    "Decide whether what the agent told the user serves them.",
    "Answer correct if it addresses everything that they asked, agrees with the facts in the conversation, keeps to the agent's instructions and leaves them knowing where they stand. Answer incorrect if it is false, evasive, incomplete or hard to act on, or if the user got no reply. Length and polish earn nothing by themselves.",
  ),
];
