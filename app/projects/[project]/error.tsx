"use client";

// A second boundary, inside the shell, so that a failed screen leaves the navigation standing.
export { default } from "@/app/error";
