"use client";

import { UserRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { buttonClass } from "@/components/ui/button";
import { PopoverButton } from "@/components/ui/popover-button";
import { NameForm } from "./name-form";
import { useReviewer } from "./use-reviewer";

export function ReviewerButton(): ReactNode {
  const name = useReviewer().data?.name;
  const [open, setOpen] = useState(false);
  const face = (
    <>
      <UserRound className="size-4 text-muted" />
      <span className={name ? "max-w-20 truncate max-md:sr-only" : "sr-only"}>{name ?? "Give your name"}</span>
    </>
  );
  return (
    <PopoverButton
      label="Your name"
      face={face}
      className={buttonClass("quiet", "ml-auto font-normal")}
      open={open}
      onOpen={setOpen}
    >
      <div className="p-3">
        <NameForm onDone={() => setOpen(false)} />
      </div>
    </PopoverButton>
  );
}
