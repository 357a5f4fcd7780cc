import { ChartNoAxesGantt, ClipboardCheck, FlaskConical, type LucideIcon, MessagesSquare, Plug } from "lucide-react";
import { goTo, type Shortcut } from "@/components/shortcuts/keys";

export type Section = { path: string; icon: LucideIcon; shortcut: Shortcut };

/** A line here gives a section its link, its key and its entry in the command menu. */
export const SECTIONS: Section[] = [
  { path: "conversations", icon: MessagesSquare, shortcut: goTo("c", "Conversations") },
  { path: "traces", icon: ChartNoAxesGantt, shortcut: goTo("t", "Traces") },
  { path: "review", icon: ClipboardCheck, shortcut: goTo("r", "Review") },
  { path: "experiments", icon: FlaskConical, shortcut: goTo("x", "Experiments") },
  { path: "setup", icon: Plug, shortcut: goTo("s", "Set up") },
];
